#include "study/estimate.hpp"

#include <algorithm>
#include <cmath>

#include "core/stopwatch.hpp"
#include "study/inspection.hpp"
#include "study/scheduler.hpp"

namespace shoal {
namespace {

constexpr double timing_seconds = 0.6;  ///< for all kernels together
constexpr std::size_t samples = 16;

/// The runs that share a kernel.
struct Load {
    const Setting* first = nullptr;
    double worlds = 0;
    double world_steps = 0;
    double at_once = 0;  ///< worlds in one generation of them all
    double rounds = 0;   ///< evaluations that must come one after another
};

std::map<std::string, Load> loads_of(const Experiment& experiment) {
    const bool evolves = can_evolve(experiment);
    const auto seeds = static_cast<double>(experiment.seeds.size());
    std::map<std::string, Load> loads;
    for (const Setting& setting : experiment.settings) {
        Load& load = loads.try_emplace(setting.scenario.shape, Load{&setting}).first->second;
        const double worlds = seeds * (evolves ? planned_worlds(setting) : 1);
        load.worlds += worlds;
        load.world_steps += worlds * setting.scenario.steps;
        load.at_once += seeds * (evolves ? static_cast<double>(worlds_in_a_generation(setting)) : 1);
        load.rounds = std::max(load.rounds, evolves ? setting.values.integer("evolution.generations") + 2.0 : 1);
    }
    return loads;
}

/// Seconds for one step of one world, in launches as full as the study's would be.
double time_step(Evaluator& evaluator, const Program& program, const Load& load, double seconds) {
    Scenario scenario = load.first->scenario;
    const int steps = scenario.steps;
    std::vector<Lineup> lineups;
    for (std::size_t n = 0; n < samples; ++n) lineups.emplace_back(scenario, sample_genomes(scenario, n));
    // An episode of hours is timed by its beginning.
    scenario.steps = 1;
    for (const Stopwatch total;;) {
        const auto fits = static_cast<double>(evaluator.worlds_per_launch(program, steps));
        std::vector<World> worlds;
        for (std::uint32_t n = 0; n < std::min(fits, load.at_once); ++n) {
            worlds.push_back(lineups[n % samples].world(scenario, {.index = n}));
        }
        const Stopwatch stopwatch;
        (void)evaluator.evaluate(program, worlds);
        const double taken = stopwatch.seconds();
        if (total.seconds() > seconds && (scenario.steps == steps || taken > seconds / 4)) {
            return taken / (static_cast<double>(worlds.size()) * scenario.steps);
        }
        scenario.steps = std::min(steps, scenario.steps * 4);
    }
}

}  // namespace

Estimate estimate_study(const Experiment& experiment, Device& device, std::size_t device_memory_bytes) {
    const Crew crew(device, device_memory_bytes);
    const std::map<std::string, Load> loads = loads_of(experiment);
    Evaluator evaluator(device, crew.budget);
    Programs programs(device);
    Estimate estimate{loads.size()};
    for (const auto& [shape, load] : loads) {
        const Stopwatch compiling;
        const Program& program = programs.of(load.first->scenario);
        estimate.compile_seconds += compiling.seconds();
        const Scenario& scenario = load.first->scenario;
        const double step = time_step(evaluator, program, load, timing_seconds / static_cast<double>(loads.size()));
        const auto per_launch =
            static_cast<double>(std::min(evaluator.worlds_per_launch(program, scenario.steps),
                                         crew.share(program.layout, static_cast<std::size_t>(load.at_once))));
        const double seconds = step * load.world_steps;
        estimate.worlds += load.worlds;
        estimate.agent_steps += load.world_steps * scenario.agent_steps() / scenario.steps;
        estimate.seconds += seconds;
        estimate.launches += std::max(
            {std::ceil(load.worlds / per_launch), load.rounds, std::floor(seconds / (2 * crew.budget.launch_seconds))});
    }
    estimate.device_bytes = evaluator.peak_bytes() * crew.streams;
    return estimate;
}

}  // namespace shoal
