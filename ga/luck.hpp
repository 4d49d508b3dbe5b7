// A draw in breeding is a pure function of seed, generation, species, individual, purpose and number.
// So individuals can be bred in any order, at once or again, and a gene's luck is its own whatever the rates.
#pragma once

#include <span>
#include <vector>

#include "core/random.hpp"

namespace shoal {

/// The draws of one individual in one generation. A list of them is valid until this thread asks for another.
struct Luck {
    std::uint32_t seed = 0;
    std::uint32_t generation = 0;
    std::uint32_t species = 0;
    std::size_t individual = 0;

    [[nodiscard]] Luck of(std::size_t other) const { return {seed, generation, species, other}; }

    [[nodiscard]] exact::sh_words block(Purpose purpose, std::size_t number = 0) const {
        return random_words({seed, purpose, generation, species}, individual, number);
    }

    [[nodiscard]] std::span<const std::uint32_t> words(Purpose purpose, std::size_t count) const;
    void normals(Purpose purpose, std::span<float> draws) const;

    /// Picks each of `count` genes with this chance, and gives each that it picks two draws of its own.
    struct Picked {
        std::span<const std::uint32_t> genes;
        std::span<const std::uint32_t> words;
        std::span<const float> normals;
    };
    [[nodiscard]] Picked pick(std::size_t count, float chance) const;

    /// The numbers below `count`, in a uniformly random order.
    [[nodiscard]] std::vector<std::uint32_t> shuffled(Purpose purpose, std::size_t count) const;

    bool operator==(const Luck&) const = default;
};

}  // namespace shoal
