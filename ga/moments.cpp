#include "ga/moments.hpp"

#include <algorithm>
#include <cfloat>

#include "core/parallel.hpp"
#include "ga/vectorised.hpp"

namespace shoal {
namespace {

constexpr std::size_t most_parts = 64;
constexpr std::size_t least_in_a_part = 16;

SHOAL_VECTORISED void add_sample(float* __restrict first, float* __restrict second, std::span<const float> draws,
                                 const Weighted sample) {
    for (std::size_t gene = 0; gene < draws.size(); ++gene) {
        first[gene] += sample.first * draws[gene];
        second[gene] += sample.second * (draws[gene] * draws[gene]);
    }
}

SHOAL_VECTORISED void standardise(std::span<float> draws, const float* genes, const float* centre,
                                  const float* spread) {
    for (std::size_t gene = 0; gene < draws.size(); ++gene) {
        draws[gene] = (genes[gene] - centre[gene]) / std::max(spread[gene], FLT_MIN);
    }
}

}  // namespace

Draws drawn_again(const Luck& luck) {
    return [luck](std::size_t individual, std::span<float> z) { luck.of(individual).normals(Purpose::search_step, z); };
}

Draws worked_back(const Population& population, std::span<const float> centre, std::span<const float> spread) {
    return [&population, centre, spread](std::size_t individual, std::span<float> z) {
        standardise(z, population[individual].reals.data(), centre.data(), spread.data());
    };
}

Moments weighted_moments(std::span<const Weighted> samples, std::size_t genes, const Draws& draws_of) {
    const std::size_t in_a_part = std::max(least_in_a_part, samples.size() / most_parts + 1);
    std::vector<std::vector<float>> parts((samples.size() + in_a_part - 1) / in_a_part);
    parallel_for(parts.size(), in_a_part * genes, [&](std::size_t part) {
        std::vector<float> draws(genes);
        std::vector<float>& sums = parts[part];
        sums.resize(2 * genes);
        for (std::size_t n = part * in_a_part; n < std::min(samples.size(), (part + 1) * in_a_part); ++n) {
            draws_of(samples[n].individual, draws);
            add_sample(sums.data(), sums.data() + genes, draws, samples[n]);
        }
    });
    Moments moments{std::vector<double>(genes), std::vector<double>(genes)};
    for (const std::vector<float>& sums : parts) {
        for (std::size_t gene = 0; gene < genes; ++gene) {
            moments.first[gene] += sums[gene];
            moments.second[gene] += sums[genes + gene];
        }
    }
    return moments;
}

}  // namespace shoal
