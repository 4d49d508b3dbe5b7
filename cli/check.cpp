#include "cli/printing.hpp"
#include "study/estimate.hpp"
#include "study/study.hpp"

namespace shoal::cli {

int check(const Common& common) {
    const Experiment experiment = load_experiment(common.experiment, common.sets);
    const bool evolves = can_evolve(*experiment.model);
    const std::size_t host_bytes = evolves ? study_bytes(experiment) : 0;
    const ChosenDevice chosen = open_device(common);
    const Estimate estimate = estimate_study(experiment, *chosen.device, common.device_memory_bytes);

    fmt::print("model:     {}{}\n", experiment.model_name,
               evolves ? "" : " (nothing to evolve: this is for shoal simulate)");
    fmt::print("runs:      {}\n", size_text(experiment));
    fmt::print("work:      {} episodes, {} agent-steps\n", count_text(estimate.worlds),
               count_text(estimate.agent_steps));
    fmt::print("kernels:   {}, ready in {}\n", estimate.kernels, duration_text(estimate.compile_seconds));
    fmt::print("launches:  about {}\n", count_text(estimate.launches));
    fmt::print("memory:    {} on the host, {} on the device\n", bytes_text(host_bytes),
               bytes_text(estimate.device_bytes));
    fmt::print("time:      about {} on {}, estimated from a measured {} agent-steps a second\n",
               duration_text(estimate.seconds), chosen.device->info().id,
               count_text(estimate.agent_steps / estimate.seconds));
    return exit_done;
}

}  // namespace shoal::cli
