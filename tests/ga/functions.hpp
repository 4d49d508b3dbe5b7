#pragma once

#include <algorithm>
#include <functional>

#include "ga/algorithms.hpp"

namespace shoal::test {

/// Gives an individual's outcome.
using Function = std::function<std::vector<float>(const Genome&)>;

inline std::vector<float> outcomes_of(const Population& population, const Function& function) {
    std::vector<float> outcomes;
    for (const Genome& genome : population) std::ranges::copy(function(genome), std::back_inserter(outcomes));
    return outcomes;
}

inline void evolve(Optimiser& optimiser, const Function& function, int generations) {
    for (int generation = 0; generation < generations; ++generation) {
        Population population = optimiser.ask();
        optimiser.tell(population, outcomes_of(population, function));
    }
}

inline Settings with(std::initializer_list<std::pair<const std::string, Value>> values) {
    return {values};
}

}  // namespace shoal::test
