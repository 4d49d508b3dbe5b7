// The optimisers by name, each with its options and the problems that it can take.
#pragma once

#include "ga/optimiser.hpp"

namespace shoal {

/// Why settings do not suit an algorithm or a problem, and the key to blame.
struct Objection {
    std::string key;
    std::string reason;
};
using Objected = std::optional<Objection>;

double keeps_a_generation(const Settings& settings, const Problem& problem);

struct Algorithm {
    enum class Takes { one_objective, objectives, descriptors };

    std::string name;
    Takes takes = Takes::one_objective;
    bool takes_bytes = true;
    /// `population` is one. An option may depend on the key `genome`, which is `reals` or `bytes`.
    std::vector<Option> options;
    Objected (*check)(const Settings& settings, const Problem& problem) = nullptr;
    std::unique_ptr<Optimiser> (*construct)(const Settings& settings, const Problem& problem) = nullptr;
    /// Its own memory, in genomes' worth.
    double (*genomes_kept)(const Settings& settings, const Problem& problem) = keeps_a_generation;

    /// Each of these fills in the defaults first.
    [[nodiscard]] Objected objection(Settings settings, const Problem& problem) const;
    [[nodiscard]] std::unique_ptr<Optimiser> make(Settings settings, const Problem& problem) const;
};

/// The first is the default.
const std::vector<Algorithm>& algorithms();
const Algorithm& algorithm_named(const std::string& name);

/// The value of the key `genome`.
std::string genome_kind(const GenomeForm& form);

Option population_option();

template <class Kind>
std::unique_ptr<Optimiser> construct(const Settings& settings, const Problem& problem) {
    return std::make_unique<Kind>(settings, problem);
}

Algorithm genetic_algorithm();
Algorithm cmaes_algorithm();
Algorithm pgpe_algorithm();
Algorithm nsga2_algorithm();
Algorithm map_elites_algorithm();
Algorithm random_algorithm();

}  // namespace shoal
