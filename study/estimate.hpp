#pragma once

#include "sim/device.hpp"
#include "study/experiment.hpp"

namespace shoal {

/// What a study would take on a device if no run ends early, from timing a few launches of each kernel.
struct Estimate {
    std::size_t kernels = 0;
    double compile_seconds = 0;
    double worlds = 0;
    double agent_steps = 0;
    double launches = 0;
    double seconds = 0;
    std::size_t device_bytes = 0;
};

/// For a model with no species to evolve, the study is that of `shoal simulate`: a world for each run.
Estimate estimate_study(const Experiment& experiment, Device& device, std::size_t device_memory_bytes);

}  // namespace shoal
