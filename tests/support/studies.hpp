#pragma once

#include "study/study.hpp"
#include "tests/support/support.hpp"

namespace shoal::test {

constexpr const char* small_flock =
    "model: flock\nparams: {agents: 12, steps: 15, radius: 0.3}\nevolution: {population: 10, generations: 6}\n";

/// Runs a study to its end.
inline Invocation evolve(const Experiment& experiment, const fs::path& folder, const std::vector<ChosenDevice>& devices,
                         std::size_t memory = 0) {
    Study study(experiment, folder);
    study.run(devices, memory, [](const auto&) { return true; });
    return study.invocation();
}

inline Invocation evolve(const Experiment& experiment, const fs::path& folder, Device& device = cpu(),
                         std::size_t memory = 0) {
    return evolve(experiment, folder, {{std::shared_ptr<Device>(&device, [](Device*) {})}}, memory);
}

inline Invocation evolve_flock(const std::vector<std::string>& sets, const fs::path& folder) {
    return evolve(experiment_from(small_flock, sets), folder);
}

/// A model whose fitness is `formula`, of the controller's output `y` and the episode's uniform draw `u`.
inline std::string formula_experiment(const Scratch& scratch, const std::string& formula,
                                      const std::string& goal = "maximise") {
    scratch.write("m/model.yaml", R"(
space: {boundary: open}
params: {steps: 1, bad: 0}
species: {a: {count: 1, state: {score: float}, outputs: [y]}}
step: [{phase: p, species: a, controller: true}]
finish: [{phase: end}]
objectives: {fitness: )" + goal + "}");
    scratch.write("m/rules.h", fmt::format(R"(
void p_act(A* me, const AOutputs* out, const World* world, Random* rng) {{
    const float y = out->y, u = random_uniform(rng);
    me->score = {};
}}
void end_update(World* world) {{ world->fitness = a_at(0).score; }})",
                                           formula));
    return "model: m\ncontrollers.a: {kind: mlp, hidden: []}\nevolution: {population: 40, generations: 8}\n";
}

}  // namespace shoal::test
