// Weighted sums over a generation's normal draws, for optimisers that sample from a distribution.
// The order of each sum is fixed by the sizes alone, however many threads there are.
#pragma once

#include <functional>

#include "core/genome.hpp"
#include "ga/luck.hpp"

namespace shoal {

/// An individual's draws are z = (value - centre) / spread.
struct Draws {
    /// It may put them in `room`.
    std::function<const float*(std::size_t individual, std::span<float> room)> values;
    std::vector<float> centre;
    std::vector<float> spread;  ///< above zero
};

/// Makes its `Purpose::search_step` normals again.
Draws drawn_again(const Luck& luck, std::size_t genes);

/// Works back from genes that are centre + spread × z, which is several times faster. The population outlives it.
Draws worked_back(const Population& population, std::vector<float> centre, std::vector<float> spread);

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
Moments weighted_moments(std::span<const Weighted> samples, const Draws& draws);

}  // namespace shoal
