#include "study/trial.hpp"

#include <algorithm>
#include <cmath>

#include "study/inspection.hpp"

namespace shoal {
namespace {

constexpr std::size_t samples = 16;

/// Of the places below `count`, in an order that spreads any first few over them all.
std::size_t spread(std::size_t n, std::size_t count) {
    constexpr double golden = 0.6180339887498949;
    return static_cast<std::size_t>(std::fmod(0.5 + golden * static_cast<double>(n), 1) * static_cast<double>(count));
}

}  // namespace

int steps_within(const Scenario& scenario, double agent_steps) {
    constexpr double usual_agents = 256;
    const double agents = scenario.agent_steps() / scenario.steps;
    return static_cast<int>(
        std::clamp<double>(agent_steps / agents / std::max(agents / usual_agents, 1.0), 1, scenario.steps));
}

Trial::Trial(const Load& load, Programs& programs, std::size_t device_memory_bytes, double most_agent_steps)
    : crew_(programs.device().info(), device_memory_bytes),
      program_(programs.of(load.scenario())),
      evaluator_(programs.device(), crew_.budget) {
    for (std::size_t n = 0; n < samples; ++n) {
        Scenario& scenario = settings_.emplace_back(*load.settings[spread(n, load.settings.size())]).scenario;
        scenario.steps = steps_within(scenario, most_agent_steps);
        if (!load.evolves) lineups_.emplace_back(scenario, sample_genomes(scenario, n));
    }
}

Timing Trial::time(std::size_t worlds) {
    const bool evolves = lineups_.empty();
    std::erase_if(runs_, [](const auto& run) { return !run->has_work(); });
    for (; evolves && backlog_.waiting() < worlds; ++seed_) {
        backlog_.add(*runs_.emplace_back(std::make_unique<Run>(settings_[seed_ % samples], seed_)));
    }
    const Stopwatch breeding;
    backlog_.take(worlds, batch_);
    for (std::uint32_t n = 0; !evolves && n < worlds; ++n) {
        batch_.worlds.push_back(lineups_[n % samples].world(settings_[n % samples].scenario, {.index = n}));
    }
    const double bred = breeding.seconds();
    const Scores scores = evaluator_.evaluate(program_, batch_.worlds);
    Timing timing{worlds, 0, evaluator_.take_spent()};
    const Stopwatch telling;
    backlog_.tell(batch_, scores);
    timing.spent.breeding += bred + telling.seconds();
    for (const World& world : batch_.worlds) timing.agent_steps += world.scenario->agent_steps();
    return timing;
}

}  // namespace shoal
