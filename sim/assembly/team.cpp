#include "sim/assembly/team.hpp"

#include <algorithm>
#include <cmath>

namespace shoal {
namespace {

constexpr int usual_team = 256;
constexpr int usual_block = 512;
constexpr int quarters = 4;           ///< of a multiprocessor, each of which runs its own warps
constexpr int modest_registers = 64;  ///< for a thread, which let a multiprocessor hold 1,024
constexpr int most_words_in_modest_registers = 48;
constexpr int smallest_block = 128;  ///< Kepler holds 16 blocks at most, and smaller ones leave it part empty

/// The share of a block's lanes that do work, counting those left over in its last warp.
double use_of(int team, int worlds, int groups, int warp) {
    return static_cast<double>(groups * worlds) / (divide_up(groups, team) * round_up(team * worlds, warp));
}

/// For each species, roughly the machine instructions that one agent takes in a step.
std::vector<double> work_in_a_step(const Scenario& scenario, const Layout& layout) {
    constexpr int most_pairs = 256;  // beyond which most are passed over
    std::vector<double> work(layout.species.size());
    for (const Phase& phase : scenario.model->step) {
        const auto* own = std::get_if<AgentPhase>(&phase.work);
        if (own == nullptr) continue;
        work[own->species] += 100 + (own->thinks ? 100 + 2 * layout.species[own->species].brain_words : 0);
        for (const Sight& sight : own->sees)
            work[own->species] += 15 * std::min(scenario.counts[sight.species], most_pairs);
    }
    return work;
}

/// Those of the largest species that takes steps. A grid has many cells and little to do in each, so it only enlarges
/// a team that would be very small.
int most_agents(const Scenario& scenario, const std::vector<double>& work) {
    int most = 1;
    for (std::size_t species = 0; species < work.size(); ++species) {
        const int count = scenario.counts[species];
        const int wanted =
            scenario.model->species[species].grid ? std::min(count, std::max(smallest_block, count / 16)) : count;
        if (work[species] > 0) most = std::max(most, wanted);
    }
    return most;
}

/// Threads that wait for a smaller species keep other worlds off the multiprocessor. So where that one has most of the
/// work, the team is its size, and takes turns at the larger.
int agents_for_team(const Scenario& scenario, const Layout& layout, int worlds_that_fit) {
    constexpr int resident_threads = 1024;
    constexpr int resident_stores = 3;  // in units of what one block may have on chip
    constexpr double worthwhile = 1.5;
    const std::vector<double> work = work_in_a_step(scenario, layout);
    const auto speed_with = [&](int team) {
        double time = 1;
        for (std::size_t species = 0; species < work.size(); ++species)
            time += divide_up(scenario.counts[species], team) * work[species];
        return std::min(resident_threads / std::min(team, usual_team), resident_stores * worlds_that_fit) / time;
    };
    int least = 1;  // or a thread would hold too many new states while its team looks at the old ones
    for (const SpeciesLayout& species : layout.species)
        least = std::max(least, std::min(species.count * species.words / 128, usual_team));
    const int most = std::max(most_agents(scenario, work), std::min(least, std::ranges::max(scenario.counts)));
    int best = most;
    double to_beat = worthwhile * speed_with(std::min(most, usual_team));
    for (const int count : scenario.counts) {
        const int team = std::max(count > most_agents_regrouped ? count : layout.warp, least);
        if (team >= std::min(most, usual_team) || speed_with(team) <= to_beat) continue;
        best = team;
        to_beat = speed_with(team);
    }
    return best;
}

/// Whole warps let a gather skip its test for "is this me?", which is worth a few idle lanes.
/// A block's warps wait for each other, so they should load the quarters evenly.
void choose_block(Layout& layout, int groups, int worlds_that_fit, const DeviceLimits& limits) {
    const bool is_huge = groups >= 8 * largest_team;
    const int most_in_team = std::min(limits.max_threads, is_huge ? largest_team : usual_team);
    const int most_in_block =
        std::min(limits.max_threads, layout.most_registers > 0 && !is_huge ? usual_block : most_in_team);
    const int tight = divide_up(groups, divide_up(groups, most_in_team));
    const int padded = std::min(round_up(tight, limits.warp), most_in_team);
    double best = 0;
    for (const int team : {padded, tight}) {
        for (int worlds = 1; worlds <= std::min(most_in_block / team, worlds_that_fit); ++worlds) {
            const int warps = divide_up(team * worlds, limits.warp);
            const double evenness =
                warps < quarters ? 0.95 : std::sqrt(static_cast<double>(warps) / round_up(warps, quarters));
            const double merit =
                use_of(team, worlds, groups, limits.warp) * (team % limits.warp == 0 ? 1 : 0.93) * evenness;
            if (merit <= best * 1.05) continue;
            best = merit;
            layout.team = team;
            layout.worlds_per_block = worlds;
        }
    }
}

/// That a thread holds at once, in the phase of the step that needs most.
int most_working_words(const Scenario& scenario, const Layout& layout) {
    int most = 0;
    for (const Phase& phase : scenario.model->step) {
        const auto* work = std::get_if<AgentPhase>(&phase.work);
        if (work == nullptr) continue;
        most = std::max(most, layout.species[work->species].words + static_cast<int>(words_of(work->seen).size()) +
                                  (work->thinks ? scenario.controllers[work->species]->working_words() : 0));
    }
    return most;
}

}  // namespace

void choose_team(Layout& layout, const Scenario& scenario, const DeviceLimits& limits) {
    const auto worlds_that_fit =
        static_cast<int>(limits.on_chip_bytes / (static_cast<std::size_t>(layout.store_words) * sizeof(float)));
    if (layout.is_gpu && most_working_words(scenario, layout) <= most_words_in_modest_registers)
        layout.most_registers = modest_registers;
    choose_block(layout, divide_up(agents_for_team(scenario, layout, worlds_that_fit), layout.lanes),
                 std::max(worlds_that_fit, 1), limits);

    // Compilers choose well for small blocks, and large stores fill a multiprocessor before registers do.
    if (layout.team * layout.worlds_per_block <= smallest_block ||
        (layout.store_is_on_chip && layout.store_words > most_words_in_modest_registers * layout.team))
        layout.most_registers = 0;
}

}  // namespace shoal
