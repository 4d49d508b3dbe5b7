#include <fmt/ranges.h>

#include "backends/openmp/openmp.hpp"
#include "cli/printing.hpp"
#include "study/estimate.hpp"
#include "study/inspection.hpp"
#include "study/study.hpp"

namespace shoal::cli {
namespace {

constexpr double timing_seconds = 0.5;

/// Looks closely at one episode of the first setting. Returns whether all was well.
bool print_inspection(const Experiment& experiment, Device& device) {
    const Discovery cpu = discover_openmp({1, "", "", true});
    if (cpu.devices.empty()) {
        fmt::print("episode:   not inspected: {}\n", cpu.why_none);
        return true;
    }
    const Inspection found = inspect(experiment.settings.front().scenario, device, *cpu.devices.front());
    fmt::print("episode:   {} with every index in range; {}\n", counted(static_cast<std::size_t>(found.steps), "step"),
               found.first_nan.empty() ? "no NaN" : "the first NaN is in " + found.first_nan);
    fmt::print("bits:      {} {} a scalar build\n", device.info().id, found.agrees ? "agrees with" : "DIFFERS from");
    fmt::print("lanes:     {}\n", found.narrow_phases.empty() ? "every phase of agents in a step is vectorised"
                                                              : fmt::format("these phases gain little from vectors: {}",
                                                                            fmt::join(found.narrow_phases, ", ")));
    return found.first_nan.empty() && found.agrees;
}

}  // namespace

int check(const Common& common) {
    const Experiment experiment = load_experiment(common.experiment, common.sets);
    const bool evolves = can_evolve(experiment);
    const std::size_t host_bytes = evolves ? study_bytes(experiment) : 0;
    const Workload workload = study_workload(experiment);
    const std::vector<ChosenDevice> devices = open_devices(common, workload);
    const ChosenDevice& chosen = devices.front();
    Estimate estimate = shoal::estimate(workload, *chosen.programs, common.device.memory_bytes, timing_seconds);
    std::vector<std::string> ids;
    double speed = 0;
    for (const ChosenDevice& each : devices) {
        if (each.is_spare) continue;
        ids.push_back(each.device->info().id);
        speed += each.speed;
    }
    estimate.seconds *= chosen.speed / speed;

    fmt::print("model:     {}{}\n", experiment.model->files.folder,
               evolves ? "" : " (nothing to evolve: this is for shoal simulate)");
    const bool is_well = print_inspection(experiment, *chosen.device);
    fmt::print("runs:      {}\n", size_text(experiment));
    fmt::print("work:      {} episodes, {} agent-steps\n", count_text(estimate.worlds),
               count_text(estimate.agent_steps));
    fmt::print("kernels:   {}, ready in {}\n", workload.size(), duration_text(chosen.programs->compile_seconds()));
    fmt::print("launches:  about {}\n", count_text(estimate.launches));
    fmt::print("memory:    {} on the host, {} on the device\n", bytes_text(host_bytes),
               bytes_text(estimate.device_bytes));
    fmt::print("time:      about {} on {}, estimated from a measured {} agent-steps a second\n",
               duration_text(estimate.seconds), fmt::join(ids, " and "),
               count_text(estimate.agent_steps / estimate.seconds));
    return is_well ? exit_done : exit_failed;
}

}  // namespace shoal::cli
