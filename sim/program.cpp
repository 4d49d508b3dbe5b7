#include "sim/program.hpp"

#include "sim/assembly/kernel_source.hpp"

namespace shoal {

Program::Program(Device& device, const Scenario& scenario)
    : layout(scenario, device.limits()), module(device.compile(kernel_source(scenario, layout))) {}

}  // namespace shoal
