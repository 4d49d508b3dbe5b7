#pragma once

#include "sim/program.hpp"
#include "study/workload.hpp"

namespace shoal {

/// What a workload would take on a device, from timing a sample of it.
struct Estimate {
    double worlds = 0;
    double agent_steps = 0;
    double launches = 0;
    double seconds = 0;  ///< once the kernels are compiled
    std::size_t device_bytes = 0;
    double least_worlds = 0;  ///< that the device could score in the time of its quickest launch
};

/// It compiles what it needs, and then takes about `seconds`.
Estimate estimate(std::span<const Load> workload, Programs& programs, std::size_t device_memory_bytes, double seconds);

}  // namespace shoal
