#include "cli/printing.hpp"
#include "core/stopwatch.hpp"
#include "study/tables.hpp"

namespace shoal::cli {

int simulate(const Common& common, const SimulationRequest& request) {
    const Experiment experiment = load_experiment(common.experiment, common.sets);
    const Simulation simulation(experiment, request);
    print_notes(simulation.notes());
    const ChosenDevice chosen =
        open_one_device(common, episodes_workload(experiment.settings, experiment.seeds.size() * request.episodes));
    Programs& programs = *chosen.programs;
    double agent_steps = 0;
    for (const Setting& setting : experiment.settings) {
        (void)programs.of(setting.scenario);
        agent_steps += setting.scenario.agent_steps() * static_cast<double>(experiment.seeds.size() * request.episodes);
    }
    const Stopwatch stopwatch;
    const Scores scores = simulation.run(programs, common.device.memory_bytes);
    fmt::print(stderr, "{}\n", rate_text(agent_steps, stopwatch.seconds()));

    fmt::print("seed{},fitness{}\n", sweep_header(experiment), metric_header(*experiment.model));
    std::size_t row = 0;
    for (const Setting& setting : experiment.settings) {
        const std::string cells = sweep_cells(experiment, setting);
        for (const std::uint32_t seed : experiment.seeds)
            fmt::print("{}{}{}\n", seed, cells, number_cells(scores.of(row++)));
    }
    return exit_done;
}

}  // namespace shoal::cli
