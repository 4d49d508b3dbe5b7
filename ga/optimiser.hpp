// Optimisers see genomes and fitnesses, and nothing of what is being evolved.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>

#include "core/options.hpp"
#include "core/range.hpp"
#include "ga/population.hpp"

namespace shoal {

struct Problem {
    std::size_t genes = 1;
    std::vector<Range> bounds = {};  ///< one for each gene, or none
    bool maximise = true;
    std::uint32_t seed = 0;
    std::uint32_t species = 0;  ///< tells apart populations that share a seed
};

/// All that an optimiser needs to go on from where it was.
struct OptimiserState {
    std::uint32_t generation = 0;
    std::map<std::string, std::vector<float>> arrays = {};
};

class Optimiser {
public:
    virtual ~Optimiser() = default;

    /// The genomes to score. They stay the same until `tell`, so an evaluation can be abandoned.
    [[nodiscard]] virtual const Population& ask() const = 0;

    /// Takes a fitness for each of those genomes, and makes the next generation.
    virtual void tell(std::span<const float> fitness) = 0;

    [[nodiscard]] virtual OptimiserState save() const = 0;
};

struct Algorithm {
    std::string name;
    std::vector<Option> options;  ///< `population` is one
    /// Refuses values that do not go together.
    void (*check)(const Settings& settings, const Location& where);
    /// Starts afresh from a state at generation 0.
    std::unique_ptr<Optimiser> (*make)(const Settings& settings, const Problem& problem, OptimiserState state);
};

/// The first is the default.
const std::vector<Algorithm>& algorithms();

Algorithm genetic_algorithm();

}  // namespace shoal
