#include "sim/assembly/layout.hpp"

#include <algorithm>

namespace shoal {
namespace {

constexpr int usual_block = 256;
/// Very large worlds get this, so that fewer of them share a GPU's cache at once.
constexpr int largest_team = 1024;
constexpr int smallest_block = 128;  ///< Kepler holds 16 blocks at most, and smaller ones leave it part empty

int divide_up(int value, int by) {
    return (value + by - 1) / by;
}

int round_up(int value, int to) {
    return divide_up(value, to) * to;
}

/// The share of a block's lanes that do work, counting those left over in its last warp.
double use_of(int team, int worlds, int groups, int warp) {
    return static_cast<double>(groups * worlds) / (divide_up(groups, team) * round_up(team * worlds, warp));
}

/// Whole warps let a gather skip its test for "is this me?", which is worth a few idle lanes.
void choose_block(Layout& layout, int groups, int worlds_that_fit, const DeviceLimits& limits) {
    const int max_threads = std::min(limits.max_threads, groups >= 8 * largest_team ? largest_team : usual_block);
    const int tight = divide_up(groups, divide_up(groups, max_threads));
    const int padded = std::min(round_up(tight, limits.warp), max_threads);
    double best = 0;
    for (const int team : {padded, tight}) {
        for (int worlds = 1; worlds <= std::min(max_threads / team, worlds_that_fit); ++worlds) {
            const double merit = use_of(team, worlds, groups, limits.warp) * (team % limits.warp == 0 ? 1 : 0.93) *
                                 (team * worlds >= smallest_block ? 1 : 0.95);
            if (merit <= best * 1.02) continue;
            best = merit;
            layout.team = team;
            layout.worlds_per_block = worlds;
        }
    }
}

int most_strand_words(const Model& model, const Layout& layout) {
    int most = 0;
    for (const Phase* phase : model.phases()) {
        const auto* work = std::get_if<WorldPhase>(&phase->work);
        if (work == nullptr || !work->over) continue;
        most = std::max(most, static_cast<int>(words_of(work->sums).size()) * layout.species[*work->over].strands);
    }
    return most;
}

}  // namespace

bool searches_by_cell(const Scenario& scenario, const AgentPhase& phase, const Sight& sight) {
    // A few agents look through all the others in less time than it takes to sort them.
    return sight.within && !phase.serial && scenario.counts[sight.species] > 1024 &&
           scenario.counts[phase.species] > 64;
}

std::set<std::size_t> sorted_species(const Scenario& scenario, const AgentPhase& phase) {
    std::set<std::size_t> sorted;
    for (const Sight& sight : phase.sees) {
        if (searches_by_cell(scenario, phase, sight)) sorted.insert({phase.species, sight.species});
    }
    return sorted;
}

Fields stored_fields(const Species& species) {
    Fields fields = species.state;
    fields.insert(fields.end(), species.tallies.begin(), species.tallies.end());
    return fields;
}

Layout::Layout(const Scenario& scenario, const DeviceLimits& limits)
    : lanes(limits.lanes),
      is_gpu(limits.is_gpu),
      world_words(job::key_words + static_cast<int>(words_of(scenario.model->world_fields()).size())),
      param_words(static_cast<int>(scenario.params.size())),
      score_words(1 + static_cast<int>(scenario.model->metrics.size())),
      result_words(score_words + 1),
      job_words(job::brains + static_cast<int>(scenario.counts.size())) {
    const Model& model = *scenario.model;
    // Each part starts where the widest load can: four words on a GPU, a vector register on a CPU.
    const auto reserve = [&](int words) {
        return std::exchange(store_words, store_words + round_up(words, std::max(lanes, 4)));
    };
    reserve(store_word::count);
    world_at = reserve(world_words);
    results_at = world_at + job::key_words + param_words;
    for (std::size_t index = 0; index < model.species.size(); ++index) {
        SpeciesLayout& part = species.emplace_back();
        part.count = scenario.counts[index];
        part.columns = scenario.columns[index];
        part.strands = part.count <= 1024 ? 16 : 256;  // this fixes the order of sums: never ask the device
        part.capacity = round_up(part.count, std::max(part.strands, lanes));
        const auto& controller = scenario.controllers[index];
        part.memory_words = controller ? controller->memory_words() : 0;
        part.words = static_cast<int>(words_of(stored_fields(model.species[index])).size()) + part.memory_words;
        part.agents_at = reserve(part.words * part.capacity);
        part.inboxes_at = reserve(static_cast<int>(model.species[index].inboxes.size()) * part.capacity);
        if (!controller) continue;
        part.mixed = scenario.mixed[index];
        part.brain_words = static_cast<int>(controller->brain_words());
        part.brain_at = reserve(part.stored_brain_words() + 1);
        if (part.mixed) part.own_results_at = std::exchange(result_words, result_words + part.count);
    }
    strands_at = reserve(std::max(most_strand_words(model, *this), lanes));  // room for a wide read to overrun

    std::set<std::size_t> sorted;
    for (const Phase* phase : model.phases()) {
        if (const auto* work = std::get_if<AgentPhase>(&phase->work)) sorted.merge(sorted_species(scenario, *work));
    }
    if (!sorted.empty()) {
        // At most about a cell for each agent, and one more to mark the end.
        const auto cells = [&](int along) { return along * along * (model.space.dimensions == 3 ? along : 1); };
        while (cells(cells_along + 1) <= std::ranges::max(scenario.counts)) ++cells_along;
        sort_cells = round_up(cells(cells_along) + 1, 16);
        sort_totals_at = reserve(std::min(limits.max_threads, largest_team));
    }
    for (const std::size_t index : sorted) {  // as sim/kernel/sorting.h lays it out
        SpeciesLayout& part = species[index];
        part.sorting_at = reserve(sort_cells + (5 + 2 * part.words) * part.capacity) + sort_cells;
    }

    // Threads that read one word from each of several worlds then use different banks of a GPU's memory.
    if (lanes == 1 && store_words % 8 == 0) reserve(1);

    const auto worlds_that_fit =
        static_cast<int>(limits.on_chip_bytes / (static_cast<std::size_t>(store_words) * sizeof(float)));
    store_is_on_chip = worlds_that_fit > 0;
    choose_block(*this, divide_up(std::ranges::max(scenario.counts), lanes), std::max(worlds_that_fit, 1), limits);
    lockstep = team % limits.warp == 0 ? limits.warp * lanes : 0;

    int waiting_words = 0;
    for (SpeciesLayout& part : species) {
        part.rounds = divide_up(part.count, team * lanes);
        waiting_words = std::max(waiting_words, part.rounds * part.words * team * lanes);
    }
    waiting_at = reserve(store_is_on_chip ? 0 : waiting_words);
}

}  // namespace shoal
