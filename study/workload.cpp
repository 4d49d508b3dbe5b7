#include "study/workload.hpp"

#include <algorithm>
#include <cmath>

#include "study/run.hpp"

namespace shoal {
namespace {

/// `size` gives a setting's own part, less its settings and agent-steps.
Workload by_kernel(std::span<const Setting> settings, const std::function<Load(const Setting&)>& size) {
    Workload loads;
    std::map<std::string, std::size_t> place_of;
    for (const Setting& setting : settings) {
        const auto [place, is_new] = place_of.emplace(setting.scenario.shape, loads.size());
        Load& load = is_new ? loads.emplace_back() : loads[place->second];
        const Load own = size(setting);
        load.settings.push_back(&setting);
        load.evolves = own.evolves;
        load.worlds += own.worlds;
        load.agent_steps += own.worlds * setting.scenario.agent_steps();
        load.at_once += own.at_once;
        load.rounds = std::max(load.rounds, own.rounds);
    }
    std::ranges::stable_sort(loads, std::greater{}, &Load::agent_steps);
    return loads;
}

}  // namespace

Workload study_workload(const Experiment& experiment, std::size_t shards) {
    if (!can_evolve(experiment)) return episodes_workload(experiment.settings, experiment.seeds.size());
    return evolution_workload(experiment.settings,
                              static_cast<double>(experiment.seeds.size()) / static_cast<double>(shards));
}

Workload evolution_workload(std::span<const Setting> settings, double runs) {
    return by_kernel(settings, [&](const Setting& setting) {
        return Load{.settings = {},
                    .evolves = true,
                    .worlds = runs * planned_worlds(setting),
                    .at_once = std::ceil(runs * static_cast<double>(worlds_in_a_generation(setting))),
                    .rounds = setting.values.integer("evolution.generations") + 2.0};
    });
}

Workload episodes_workload(std::span<const Setting> settings, std::size_t episodes) {
    const auto worlds = static_cast<double>(episodes);
    return by_kernel(settings, [&](const Setting& /*setting*/) {
        return Load{.settings = {}, .worlds = worlds, .at_once = worlds, .rounds = 1};
    });
}

}  // namespace shoal
