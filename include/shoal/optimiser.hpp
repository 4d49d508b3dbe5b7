#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>

#include "shoal/error.hpp"
#include "shoal/genome.hpp"

namespace shoal::api {

/// One side of the grid of `map_elites`. A value beyond the bounds counts in the nearest cell.
struct Descriptor {
    Bounds bounds;
    std::size_t cells = 10;
};

/// A genome's outcome is a number for each objective, and then one for each descriptor.
struct Problem {
    std::size_t genes = 0;
    std::vector<Bounds> bounds = {};  ///< one for each gene, one for all, or none
    std::vector<Aim> objectives = {Aim::maximise};
    std::vector<Descriptor> descriptors = {};
    std::uint32_t seed = 0;
    bool is_noisy = false;              ///< whether a genome may score otherwise next time
    std::vector<Genome> founders = {};  ///< to start from, in place of random genomes
};

struct Elite {
    Genome genes;
    std::vector<float> outcome;
};

/// Any of Shoal's optimisers, on real genes and a fitness of your own. A seed gives the same bits on every machine.
class SHOAL_EXPORT Optimiser {
public:
    /// `settings` is YAML with the optimiser's keys of `evolution`, such as "{algorithm: cmaes, population: 32}".
    explicit Optimiser(const Problem& problem, std::string_view settings = "");
    Optimiser(Optimiser&& other) noexcept;
    Optimiser& operator=(Optimiser&& other) noexcept;
    ~Optimiser();

    /// This generation's genomes. They last until `tell`.
    const std::vector<Genome>& ask();

    /// Takes their outcomes end to end, and moves to the next generation. One that is not finite ranks last.
    void tell(std::span<const float> outcomes);

    [[nodiscard]] std::uint32_t generation() const;

    /// The best by the first objective, as it was told. Nothing until an outcome has been valid.
    [[nodiscard]] std::optional<Elite> best() const;

    /// The Pareto front of `nsga2`, or the grid of `map_elites`. Empty for the others.
    [[nodiscard]] std::vector<Elite> archive() const;

    /// Bytes by name. An optimiser with the same problem and settings goes on from them exactly.
    using State = std::map<std::string, std::string>;
    [[nodiscard]] State save() const;
    void restore(const State& state);

private:
    struct Inner;
    std::unique_ptr<Inner> inner_;
};

}  // namespace shoal::api
