// Weighted sums over a generation's normal draws, for optimisers that sample from a distribution.
// The order of each sum is fixed by the sizes alone, however many threads there are.
#pragma once

#include <functional>

#include "core/genome.hpp"
#include "ga/luck.hpp"

namespace shoal {

/// Writes an individual's draws, z.
using Draws = std::function<void(std::size_t individual, std::span<float> z)>;

/// Makes its `Purpose::search_step` normals again.
Draws drawn_again(const Luck& luck);

/// Works back from genes that are centre + spread × z, which is several times faster. The arguments outlive it.
Draws worked_back(const Population& population, std::span<const float> centre, std::span<const float> spread);

/// An individual, and its weights in the two sums.
struct Weighted {
    std::size_t individual = 0;
    float first = 0;
    float second = 0;
};

struct Moments {
    std::vector<double> first;   ///< of z
    std::vector<double> second;  ///< of z squared, gene by gene
};
Moments weighted_moments(std::span<const Weighted> samples, std::size_t genes, const Draws& draws_of);

}  // namespace shoal
