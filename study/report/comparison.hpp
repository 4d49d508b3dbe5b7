// Whether settings differ in a held-out score.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "study/report/statistics.hpp"

namespace shoal {

/// The finite scores of one setting.
struct SeedScores {
    std::vector<std::uint32_t> seeds;  ///< ascending
    Sample values;
};

struct PairComparison {
    std::array<std::size_t, 2> settings = {};
    bool is_paired = false;
    Test test = {};
    double a12 = 0;  ///< Vargha and Delaney's: the chance that a run of the first scores higher, with ties as halves
    double holm = 1;
    double fdr = 1;
};

struct Comparison {
    std::size_t settings = 0;  ///< that have scores
    bool is_paired = false;    ///< all of those have the same seeds
    std::optional<Test> overall;
    bool has_all_pairs = true;  ///< or else, when they are too many, each setting is compared with the first
    std::vector<PairComparison> pairs;
};

/// Runs of one seed meet the same luck, so settings with the same seeds are compared in pairs.
Comparison compare(const std::vector<SeedScores>& settings);

}  // namespace shoal
