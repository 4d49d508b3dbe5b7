#include "ga/operators.hpp"

#include <algorithm>
#include <array>

namespace shoal {
namespace {

/// Words that are used one after another, four to a block.
class Words {
public:
    Words(const Luck& luck, Purpose purpose, std::size_t first_block)
        : luck_(luck), purpose_(purpose), block_(first_block) {}

    std::uint32_t next() {
        if (used_ == words_.size()) {
            const exact::sh_words block = luck_.block(purpose_, block_++);
            words_ = {block.a, block.b, block.c, block.d};
            used_ = 0;
        }
        return words_[used_++];
    }
    float uniform() { return exact::sh_uniform_from(next()); }
    float normal() {
        const std::uint32_t first = next();
        return exact::sh_normal_from(first, next());
    }

private:
    const Luck& luck_;
    Purpose purpose_;
    std::size_t block_;
    std::array<std::uint32_t, 4> words_{};
    std::size_t used_ = words_.size();
};

}  // namespace

void randomise(std::span<float> genome, std::span<const Range> bounds, float sigma, const Luck& luck) {
    Words words(luck, Purpose::initial_genes, 0);
    for (std::size_t gene = 0; gene < genome.size(); ++gene) {
        if (bounds.empty()) {
            genome[gene] = sigma * words.normal();
        } else {
            const auto [low, high] = bounds[gene];
            genome[gene] = std::min(low + (high - low) * words.uniform(), high);
        }
    }
}

std::size_t tournament(const Ranking& ranking, std::size_t entrants, std::size_t parent, const Luck& luck) {
    Words words(luck, Purpose::selection, parent * entrants);
    // An individual with no valid fitness becomes a parent only if there is no other.
    const std::size_t eligible = ranking.valid > 0 ? ranking.valid : ranking.order.size();
    std::size_t best = eligible;
    for (std::size_t n = 0; n < entrants; ++n) best = std::min(best, index_from(words.next(), eligible));
    return ranking.order[best];
}

void cross_uniformly(std::span<float> genome, std::span<const float> other, float rate, const Luck& luck) {
    Words words(luck, Purpose::crossover, 0);
    if (words.uniform() >= rate) return;
    std::uint32_t coins = 0;
    for (std::size_t gene = 0; gene < genome.size(); ++gene, coins >>= 1U) {
        if (gene % 32 == 0) coins = words.next();
        const std::array choices = {genome[gene], other[gene]};  // a branch here would be missed half the time
        genome[gene] = choices[coins & 1U];
    }
}

void mutate_normally(std::span<float> genome, std::span<const Range> bounds, float rate, float sigma,
                     const Luck& luck) {
    Words chances(luck, Purpose::mutation, 0);
    for (std::size_t gene = 0; gene < genome.size(); ++gene) {
        if (chances.uniform() >= rate) continue;
        // A gene's noise is its own, whichever others mutate, so that rates are compared on the same luck.
        const float noise = sigma * Words(luck, Purpose::mutation_noise, gene).normal();
        if (bounds.empty()) {
            genome[gene] += noise;
        } else {
            const auto [low, high] = bounds[gene];
            genome[gene] = std::clamp(genome[gene] + noise * 0.5F * (high - low), low, high);
        }
    }
}

}  // namespace shoal
