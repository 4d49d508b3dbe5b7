// Each operator's result depends on its arguments alone, so individuals can be bred in any order or at once.
#pragma once

#include "core/random.hpp"
#include "core/range.hpp"
#include "ga/population.hpp"

namespace shoal {

/// The random words of one individual in one generation.
struct Luck {
    std::uint32_t seed = 0;
    std::uint32_t generation = 0;
    std::uint32_t species = 0;
    std::size_t individual = 0;

    [[nodiscard]] exact::sh_words block(Purpose purpose, std::size_t number) const {
        return random_words({seed, purpose, generation, species}, individual, number);
    }
};

/// Uniform within the bounds if there are any, and otherwise normal about zero.
void randomise(std::span<float> genome, std::span<const Range> bounds, float sigma, const Luck& luck);

/// The best of `entrants` drawn with replacement. `parent` tells apart one individual's tournaments.
std::size_t tournament(const Ranking& ranking, std::size_t entrants, std::size_t parent, const Luck& luck);

/// With probability `rate`, takes each gene from `other` on the toss of a coin.
void cross_uniformly(std::span<float> genome, std::span<const float> other, float rate, const Luck& luck);

/// Adds normal noise to each gene with probability `rate`. With bounds, `sigma` is in half-widths of the range.
void mutate_normally(std::span<float> genome, std::span<const Range> bounds, float rate, float sigma, const Luck& luck);

}  // namespace shoal
