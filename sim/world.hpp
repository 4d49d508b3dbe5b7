#pragma once

#include <array>

#include "core/random.hpp"
#include "sim/scenario.hpp"

namespace shoal {

/// One episode to run. It points at its scenario and brains, which outlive the evaluation.
struct World {
    const Scenario* scenario = nullptr;
    RandomKey episode;
    /// By species. A clonal team shares the first, and the agents of a mixed team take them in turn.
    std::array<std::span<const Brain>, max_species> brains{};
};

/// Given genomes for each species, decoded.
class Lineup {
public:
    /// A species with no genome runs on its controller's default.
    explicit Lineup(const Scenario& scenario, std::vector<Population> genomes = {});
    Lineup(Lineup&&) = default;

    /// For any scenario of the same shape. Of several genomes, a clonal team takes one for each episode in turn.
    [[nodiscard]] World world(const Scenario& scenario, const RandomKey& episode) const;

private:
    std::vector<Population> genomes_;
    std::vector<std::vector<float>> storage_;
    std::vector<std::vector<Brain>> brains_;
};

/// For each world, its fitness and then the model's metrics.
struct Scores {
    std::size_t columns = 0;
    std::vector<float> values;
    std::vector<float> own = {};  ///< for each world, the own fitness of each agent of each mixed team

    [[nodiscard]] std::span<const float> of(std::size_t world) const {
        return std::span(values).subspan(world * columns, columns);
    }

    void append(const Scores& more);

    /// Appends to `means` the mean of each column over `count` worlds.
    void append_means(std::size_t first, std::size_t count, std::vector<float>& means) const;
};

}  // namespace shoal
