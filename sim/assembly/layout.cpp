#include "sim/assembly/layout.hpp"

#include <algorithm>

#include "sim/assembly/team.hpp"

namespace shoal {
namespace {

constexpr int fewest_others_culled = 64;
constexpr int most_words_with_cards = 36;  ///< on chip for each thread, beyond which too few would be resident

int most_scratch_words(const Scenario& scenario, const Layout& layout) {
    int most = 0;
    for (const Phase* phase : scenario.model->phases()) {
        int words = 0;
        if (const auto* agents = std::get_if<AgentPhase>(&phase->work)) {
            for (const Sight& sight : agents->sees)
                words += room_for_terms(layout, *agents, sight) + room_for_bins(scenario, layout, *agents, sight) +
                         room_for_cards(scenario, layout, *agents, sight);
        } else if (const auto& world = std::get<WorldPhase>(phase->work); world.over) {
            words = static_cast<int>(words_of(world.sums).size()) * layout.species[*world.over].strands;
        }
        most = std::max(most, words);
    }
    return most;
}

}  // namespace

bool looks_at_folded(const Scenario& scenario, const Layout& layout, const AgentPhase& phase, const Sight& sight) {
    return layout.is_wide() && scenario.model->space.boundary == Space::Boundary::periodic && sight.within &&
           !phase.serial && !scenario.searches_by_cell(sight) &&
           std::min(scenario.counts[sight.species], scenario.counts[phase.species]) > most_agents_regrouped;
}

int room_for_terms(const Layout& layout, const AgentPhase& phase, const Sight& sight) {
    constexpr int most_terms = 3;
    const int count = layout.species[phase.species].count;
    const SpeciesLayout& others = layout.species[sight.species];
    const bool is_few = layout.is_wide() && !phase.serial && count <= 4 && others.count >= 4 * count;
    return is_few ? count * most_terms * others.capacity : 0;
}

int room_for_bins(const Scenario& scenario, const Layout& layout, const AgentPhase& phase, const Sight& sight) {
    const int others = scenario.counts[sight.species];
    // Only in a step are all the worlds of a block at the same one.
    const bool is_in_step = std::ranges::any_of(
        scenario.model->step, [&](const Phase& one) { return std::get_if<AgentPhase>(&one.work) == &phase; });
    const bool culls = layout.culling != Culling::none && is_in_step && sight.within && !phase.serial &&
                       !scenario.searches_by_cell(sight) && scenario.counts[phase.species] > most_agents_regrouped &&
                       others >= fewest_others_culled;
    return culls ? round_up(others, layout.sheaf()) * scenario.model->space.dimensions : 0;
}

int room_for_cards(const Scenario& scenario, const Layout& layout, const AgentPhase& phase, const Sight& sight) {
    const int others = scenario.counts[sight.species];
    const bool has_cards = layout.culling == Culling::cards && scenario.model->space.dimensions == 2 &&
                           looks_at_folded(scenario, layout, phase, sight) &&
                           room_for_bins(scenario, layout, phase, sight) > 0;
    return has_cards ? 16 * round_up(others, 32) : 0;
}

std::set<std::size_t> sorted_species(const Scenario& scenario, const AgentPhase& phase) {
    std::set<std::size_t> sorted;
    for (const Sight& sight : phase.sees) {
        if (scenario.searches_by_cell(sight)) sorted.insert({phase.species, sight.species});
    }
    return sorted;
}

Fields stored_fields(const Species& species) {
    Fields fields = species.state;
    fields.insert(fields.end(), species.tallies.begin(), species.tallies.end());
    return fields;
}

/// Each part starts where the widest load can: four words on a GPU, a vector register on a CPU.
int Layout::reserve(int words) {
    return std::exchange(store_words, store_words + round_up(words, std::max(lanes, 4)));
}

/// Folded views, sorted copies, and what binning remembers.
void Layout::reserve_for_searches(const Scenario& scenario, const DeviceLimits& limits) {
    const Model& model = *scenario.model;
    std::set<std::size_t> sorted;
    for (const Phase* phase : model.phases()) {
        const auto* work = std::get_if<AgentPhase>(&phase->work);
        if (work == nullptr) continue;
        sorted.merge(sorted_species(scenario, *work));
        for (const Sight& sight : work->sees) {
            if (room_for_bins(scenario, *this, *work, sight) > 0) lapses_at[&sight] = reserve(2);
            SpeciesLayout& part = species[sight.species];
            if (part.folded_at > 0 || !looks_at_folded(scenario, *this, *work, sight)) continue;
            reserve((48 - (store_words - part.agents_at) % 32) % 32);  // so that the views use different banks
            part.folded_at = reserve(model.space.dimensions * part.capacity);
            if (lanes > 1) reserve(round_up(part.capacity, 32) - part.capacity);  // a register's lanes load whole tiles
        }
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
}

/// Culling never costs a store its place on chip.
Culling Layout::culling_that_fits(const Scenario& scenario, const DeviceLimits& limits) {
    if (limits.culling == Culling::none) return Culling::none;
    if (limits.culling == Culling::cards) {
        const Layout carded(scenario, limits, Culling::cards);
        if (carded.store_is_on_chip && carded.store_words <= most_words_with_cards * carded.team) return Culling::cards;
    }
    const auto is_on_chip = [&](Culling culling) { return Layout(scenario, limits, culling).store_is_on_chip; };
    return is_on_chip(Culling::bins) == is_on_chip(Culling::none) ? Culling::bins : Culling::none;
}

Layout::Layout(const Scenario& scenario, const DeviceLimits& limits)
    : Layout(scenario, limits, culling_that_fits(scenario, limits)) {}

Layout::Layout(const Scenario& scenario, const DeviceLimits& limits, Culling chosen)
    : lanes(limits.lanes),
      is_gpu(limits.is_gpu),
      culling(chosen),
      warp(limits.warp),
      world_words(job::key_words + static_cast<int>(words_of(scenario.model->world_fields()).size())),
      param_words(static_cast<int>(scenario.params.size())),
      score_words(1 + static_cast<int>(scenario.model->metrics.size())),
      result_words(score_words + 1),
      job_words(job::brains + static_cast<int>(scenario.counts.size())) {
    const Model& model = *scenario.model;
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
    scratch_at = reserve(std::max(most_scratch_words(scenario, *this), 32));  // room for a wide read to overrun

    reserve_for_searches(scenario, limits);

    // Threads that read one word from each of several worlds then use different banks of a GPU's memory.
    if (lanes == 1 && store_words % 8 == 0) reserve(1);

    store_is_on_chip = static_cast<std::size_t>(store_words) * sizeof(float) <= limits.on_chip_bytes;
    choose_team(*this, scenario, limits);

    int waiting_words = 0;
    for (SpeciesLayout& part : species) {
        part.rounds = divide_up(part.count, team * lanes);
        waiting_words = std::max(waiting_words, part.rounds * part.words * team * lanes);
    }
    waiting_at = reserve(store_is_on_chip ? 0 : waiting_words);
}

}  // namespace shoal
