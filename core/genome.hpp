#pragma once

#include <cstdint>
#include <vector>

#include "core/range.hpp"

namespace shoal {

/// A fixed number of real numbers, or else any number of bytes.
struct Genome {
    std::vector<float> reals = {};
    std::vector<std::uint8_t> bytes = {};
    float step = 0;  ///< the size of its mutations, where that evolves too

    bool operator==(const Genome&) const = default;
};

using Population = std::vector<Genome>;

/// What a controller takes, and an optimiser makes.
struct GenomeForm {
    std::size_t genes = 0;                 ///< 0 for bytes
    std::vector<Range> bounds = {};        ///< one for each gene, or none
    std::vector<std::uint8_t> motif = {};  ///< bytes that mean something, to plant in a random genome

    [[nodiscard]] bool is_bytes() const { return genes == 0; }
};

constexpr std::size_t max_genes = 1'000'000;

}  // namespace shoal
