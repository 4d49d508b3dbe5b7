#include "ga/luck.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "ga/vectorised.hpp"

namespace shoal {
namespace {

/// Draws are made 16 blocks at a time, the first word of each and then the second, so a register needs no shuffle.
constexpr std::size_t lanes = 16;
constexpr std::size_t batch = 4 * lanes;

std::size_t whole(std::size_t count, std::size_t unit) {
    return (count + unit - 1) / unit * unit;
}

template <class T>
T* at_least(std::vector<T>& scratch, std::size_t count) {
    if (scratch.size() < count) scratch.resize(count);
    return scratch.data();
}

SHOAL_VECTORISED void draw_words(const Luck luck, Purpose purpose, std::size_t count, std::uint32_t* words) {
    for (std::size_t first = 0; first < count; first += batch, words += batch) {
        const auto number = static_cast<std::uint32_t>(first / 4);
        for (std::uint32_t lane = 0; lane < lanes; ++lane) {
            const exact::sh_words block = luck.block(purpose, number + lane);
            words[lane] = block.a;
            words[lane + lanes] = block.b;
            words[lane + 2 * lanes] = block.c;
            words[lane + 3 * lanes] = block.d;
        }
    }
}

/// Box and Muller's transform, with both of its results.
SHOAL_VECTORISED void to_normals(const std::uint32_t* words, std::size_t count, float* normals) {
    for (std::size_t first = 0; first < count; first += 2 * lanes, words += 2 * lanes, normals += 2 * lanes) {
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            const float radius = exact::sh_sqrt(-2 * exact::log(1 - exact::sh_uniform_from(words[lane])));
            const float angle = 2 * exact::PI * exact::sh_uniform_from(words[lane + lanes]);
            normals[lane] = radius * exact::cos(angle);
            normals[lane + lanes] = radius * exact::sin(angle);
        }
    }
}

SHOAL_VECTORISED void draw_for(const Luck luck, const std::uint32_t* __restrict genes, std::size_t count,
                               std::uint32_t* __restrict words, float* __restrict normals) {
    for (std::size_t n = 0; n < count; ++n) {
        const exact::sh_words block = luck.block(Purpose::mutation_noise, genes[n]);
        words[n] = block.c;
        normals[n] = exact::sh_normal_from(block.a, block.b);
    }
}

/// A bit for each word whose uniform draw is below the chance, 32 to a mask.
SHOAL_VECTORISED void mark_below(const std::uint32_t* __restrict words, std::size_t count, float chance,
                                 std::uint32_t* __restrict masks) {
    for (std::size_t first = 0; first < count; first += 32, words += 32) {
        std::uint32_t mask = 0;
        for (std::uint32_t n = 0; n < 32; ++n) mask |= (exact::sh_uniform_from(words[n]) < chance ? 1U : 0U) << n;
        masks[first / 32] = mask;
    }
}

}  // namespace

std::span<const std::uint32_t> Luck::words(Purpose purpose, std::size_t count) const {
    thread_local std::vector<std::uint32_t> scratch;
    draw_words(*this, purpose, count, at_least(scratch, whole(count, batch)));
    return {scratch.data(), count};
}

void Luck::normals(Purpose purpose, std::span<float> draws) const {
    thread_local std::vector<float> scratch;
    to_normals(words(purpose, draws.size()).data(), draws.size(), at_least(scratch, whole(draws.size(), batch)));
    std::copy_n(scratch.begin(), draws.size(), draws.begin());
}

Luck::Picked Luck::pick(std::size_t count, float chance) const {
    thread_local std::vector<std::uint32_t> scratch;
    thread_local std::vector<float> noise;
    const std::size_t room = whole(count, batch);
    std::uint32_t* const genes = at_least(scratch, 2 * room);
    std::uint32_t* const masks = genes + room;
    mark_below(words(Purpose::mutation, count).data(), count, chance, masks);
    std::size_t picked = 0;
    for (std::uint32_t first = 0; first < count; first += 32) {
        for (std::uint32_t mask = masks[first / 32]; mask != 0; mask &= mask - 1) {
            genes[picked] = first + static_cast<std::uint32_t>(std::countr_zero(mask));
            if (genes[picked] < count) ++picked;
        }
    }
    draw_for(*this, genes, whole(picked, lanes), masks, at_least(noise, room));
    return {{genes, picked}, {masks, picked}, {noise.data(), picked}};
}

std::vector<std::uint32_t> Luck::shuffled(Purpose purpose, std::size_t count) const {
    std::vector<std::uint32_t> order(count);
    std::iota(order.begin(), order.end(), 0);
    const std::span<const std::uint32_t> draws = words(purpose, count);
    for (std::size_t n = 1; n < count; ++n) std::swap(order[n], order[index_from(draws[n], n + 1)]);
    return order;
}

}  // namespace shoal
