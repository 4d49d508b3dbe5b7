#include "sim/program.hpp"

#include "core/stopwatch.hpp"
#include "sim/assembly/kernel_source.hpp"

namespace shoal {

Program::Program(Device& device, const Scenario& scenario) : layout(scenario, device.limits()) {
    for (DeviceLimits limits = device.limits();; layout = Layout(scenario, limits)) {
        module = device.compile(kernel_source(scenario, layout), layout.most_registers);
        if (layout.team * layout.worlds_per_block <= module->max_threads) return;
        if (module->max_threads < 1) fail("the kernel is too large for {}", device.info().id);
        limits.max_threads = module->max_threads;
    }
}

const Program& Programs::of(const Scenario& scenario) {
    const Stopwatch stopwatch;
    const auto [program, is_new] = programs_.try_emplace(scenario.shape, device_, scenario);
    if (is_new) compile_seconds_ += stopwatch.seconds();
    return program->second;
}

}  // namespace shoal
