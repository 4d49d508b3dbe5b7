// Three ways to use the library: a whole study, a loop of your own, and an optimiser with no simulator.

#include <iostream>
#include <shoal/shoal.hpp>

namespace {

void run_a_study(const shoal::Experiment& experiment) {
    const shoal::Results results = shoal::run(experiment, "results/example");
    std::cout << "study: " << results.best().heldout << '\n';
}

void evolve_by_hand(const shoal::Experiment& experiment) {
    shoal::Evaluator evaluator(experiment);
    shoal::Optimiser optimiser({.genes = evaluator.genes(), .is_noisy = true}, "{algorithm: pgpe, population: 32}");
    while (optimiser.generation() < 20) {
        optimiser.tell(evaluator.evaluate(optimiser.ask(), {.generation = optimiser.generation()}).fitness);
    }
    const std::vector<shoal::Genome> best = {optimiser.best().value().genes};
    std::cout << "by hand: " << evaluator.evaluate(best, {.stage = shoal::Trial::Stage::test}).fitness[0] << '\n';
}

float rosenbrock(float x, float y) {
    return (1 - x) * (1 - x) + 100 * (y - x * x) * (y - x * x);
}

void minimise_a_function() {
    shoal::Optimiser optimiser({.genes = 2, .objectives = {shoal::Aim::minimise}},
                               "{algorithm: cmaes, population: 16}");
    while (optimiser.generation() < 100) {
        std::vector<float> outcomes;
        for (const shoal::Genome& genes : optimiser.ask()) outcomes.push_back(rosenbrock(genes[0], genes[1]));
        optimiser.tell(outcomes);
    }
    const shoal::Genome best = optimiser.best().value().genes;
    std::cout << "minimum: " << best[0] << ' ' << best[1] << '\n';
}

}  // namespace

int main() try {
    const auto experiment = shoal::Experiment::parse(R"(
        model: flock
        params: {agents: 32, steps: 100}
        evolution: {population: 32, generations: 20})");
    run_a_study(experiment);
    evolve_by_hand(experiment);
    minimise_a_function();
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
