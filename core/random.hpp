// Every use of randomness in Shoal is listed here. Settings never enter a key, so they meet the same luck.
#pragma once

#include <cstdint>

#include "core/exact.hpp"

namespace shoal {

/// These numbers are part of every stored result: add to them, and never change one.
enum class Purpose : std::uint32_t {
    training_episode = 1,
    validation_episode = 2,
    test_episode = 3,
    initial_genes = 4,
    selection = 5,
    crossover = 6,
    mutation = 7,
    mutation_noise = 8,
    crossover_genes = 9,
    mutation_step = 10,
    mutation_length = 11,
    initial_motifs = 12,
    search_step = 13,
    seating = 14,
    opponents = 15,
};

/// The generator's key. Two keys that differ in any part share no draws.
struct RandomKey {
    std::uint32_t seed = 0;
    Purpose purpose = Purpose::test_episode;
    std::uint32_t generation = 0;
    std::uint32_t index = 0;  ///< the episode, or the species being bred
};

/// Block number `block` of the random words that belong to one individual.
inline exact::sh_words random_words(const RandomKey& key, std::size_t individual, std::size_t block) {
    return exact::sh_threefry({static_cast<std::uint32_t>(individual), static_cast<std::uint32_t>(block), 0, 0},
                              {key.seed, static_cast<std::uint32_t>(key.purpose), key.generation, key.index});
}

/// A whole number in [0, count).
inline std::size_t index_from(std::uint32_t word, std::size_t count) {
    return static_cast<std::size_t>((std::uint64_t{word} * count) >> 32);
}

}  // namespace shoal
