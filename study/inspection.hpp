// A close look at one episode, for the author of a model.
#pragma once

#include "sim/device.hpp"
#include "sim/scenario.hpp"

namespace shoal {

struct Inspection {
    int steps = 0;                           ///< that were run; fewer than an episode's if that is very long
    std::string first_nan;                   ///< its step, phase, agent and field; empty if there is none
    bool agrees = true;                      ///< whether the device's bits were those of a scalar build on the CPU
    std::vector<std::string> narrow_phases;  ///< those of a step that leave most SIMD lanes idle, and why
};

/// With random genomes. A fault in the rules, such as an index out of range, is refused with its line.
Inspection inspect(const Scenario& scenario, Device& device, Device& scalar_cpu);

/// Random genomes for each species with a controller: one, or a few for a mixed team. The same for the same number.
std::vector<Population> sample_genomes(const Scenario& scenario, std::size_t number);

}  // namespace shoal
