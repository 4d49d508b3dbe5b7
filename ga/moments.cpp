#include "ga/moments.hpp"

#include <algorithm>
#include <array>
#include <cfloat>

#include "core/parallel.hpp"
#include "ga/vectorised.hpp"

namespace shoal {
namespace {

constexpr std::size_t most_parts = 64;
constexpr std::size_t least_in_a_part = 16;
constexpr std::size_t at_once = 4;
constexpr std::size_t genes_in_a_block = 256;

/// Several samples to a pass, since the sums outgrow the nearest cache. A device waits for this between generations.
template <std::size_t count>
SHOAL_VECTORISED void add_samples(float* __restrict first, float* __restrict second, const Draws& draws,
                                  const std::array<const float*, count> values,
                                  const std::array<Weighted, count> samples) {
    const float* const centre = draws.centre.data();
    const float* const spread = draws.spread.data();
    for (std::size_t gene = 0, genes = draws.centre.size(); gene < genes; ++gene) {
#pragma GCC unroll 4
        for (std::size_t n = 0; n < count; ++n) {
            const float z = (values[n][gene] - centre[gene]) / spread[gene];
            first[gene] += samples[n].first * z;
            second[gene] += samples[n].second * (z * z);
        }
    }
}

/// Adds as many as go evenly, and returns the rest.
template <std::size_t count>
std::span<const Weighted> add_in_passes(std::span<const Weighted> samples, const Draws& draws, std::span<float> sums) {
    const std::size_t genes = draws.centre.size();
    thread_local std::vector<float> room;
    room.resize(count * genes);
    for (; samples.size() >= count; samples = samples.subspan(count)) {
        std::array<const float*, count> values{};
        std::array<Weighted, count> some;
        for (std::size_t n = 0; n < count; ++n) {
            some[n] = samples[n];
            values[n] = draws.values(samples[n].individual, std::span(room).subspan(n * genes, genes));
        }
        add_samples(sums.data(), sums.data() + genes, draws, values, some);
    }
    return samples;
}

}  // namespace

Draws drawn_again(const Luck& luck, std::size_t genes) {
    const auto normals = [luck](std::size_t individual, std::span<float> room) -> const float* {
        luck.of(individual).normals(Purpose::search_step, room);
        return room.data();
    };
    return {normals, std::vector<float>(genes, 0), std::vector<float>(genes, 1)};
}

Draws worked_back(const Population& population, std::vector<float> centre, std::vector<float> spread) {
    for (float& one : spread) one = std::max(one, FLT_MIN);
    const auto genes = [&population](std::size_t individual, std::span<float> /*room*/) {
        return population[individual].reals.data();
    };
    return {genes, std::move(centre), std::move(spread)};
}

Moments weighted_moments(std::span<const Weighted> samples, const Draws& draws) {
    const std::size_t genes = draws.centre.size();
    const std::size_t in_a_part = std::max(least_in_a_part, samples.size() / most_parts + 1);
    std::vector<std::vector<float>> parts((samples.size() + in_a_part - 1) / in_a_part);
    parallel_for(parts.size(), in_a_part * genes, [&](std::size_t part) {
        parts[part].resize(2 * genes);
        const std::span own = samples.subspan(part * in_a_part, std::min(in_a_part, samples.size() - part * in_a_part));
        add_in_passes<1>(add_in_passes<at_once>(own, draws, parts[part]), draws, parts[part]);
    });
    Moments moments{std::vector<double>(genes), std::vector<double>(genes)};
    parallel_for((genes - 1) / genes_in_a_block + 1, parts.size() * genes_in_a_block, [&](std::size_t block) {
        const std::size_t end = std::min(genes, (block + 1) * genes_in_a_block);
        for (const std::vector<float>& sums : parts) {
            for (std::size_t gene = block * genes_in_a_block; gene < end; ++gene) {
                moments.first[gene] += sums[gene];
                moments.second[gene] += sums[genes + gene];
            }
        }
    });
    return moments;
}

}  // namespace shoal
