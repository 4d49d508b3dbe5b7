// The size of the work that a command has before it.
#pragma once

#include "study/experiment.hpp"

namespace shoal {

/// The work that shares one kernel, if no run ends early.
struct Load {
    std::vector<const Setting*> settings;
    bool evolves = false;
    double worlds = 0;
    double agent_steps = 0;
    double at_once = 0;  ///< worlds in one generation of every run
    double rounds = 0;   ///< evaluations that must come one after another

    [[nodiscard]] const Scenario& scenario() const { return settings.front()->scenario; }
};

/// The most agent-steps first.
using Workload = std::vector<Load>;

/// Of `shoal run`, or of one of so many shards. With no species to evolve it is that of `shoal simulate`.
Workload study_workload(const Experiment& experiment, std::size_t shards = 1);

/// Of so many runs for each setting.
Workload evolution_workload(std::span<const Setting> settings, double runs);

/// Of so many episodes for each setting, with no evolution.
Workload episodes_workload(std::span<const Setting> settings, std::size_t episodes);

}  // namespace shoal
