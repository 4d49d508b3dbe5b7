#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>
#include <variant>

#include "shoal/error.hpp"
#include "shoal/genome.hpp"

namespace shoal::api {

/// What one species ended with in a finished run.
struct Champion {
    std::string run;
    std::uint32_t seed = 0;
    std::size_t setting = 0;  ///< its place in `Experiment::settings`
    std::string species;
    Aim aim = Aim::maximise;
    float heldout = 0;
    Genome genes;
};

/// A column of a CSV file. Among real numbers, an empty cell is NaN.
struct Column {
    std::string name;
    std::variant<std::vector<double>, std::vector<std::int64_t>, std::vector<std::string>> cells;
};
using Table = std::vector<Column>;

/// A results folder, which may have come from anyone: nothing in it is compiled.
struct SHOAL_EXPORT Results {
    /// Refuses a damaged folder, naming the file.
    static Results load(const std::filesystem::path& folder);

    std::filesystem::path folder;
    bool is_complete = false;         ///< not if it was interrupted, or met its `time_limit`
    std::vector<Champion> champions;  ///< in the order of runs.csv

    /// The champion with the best `heldout`. A species must be named if several have evolved.
    [[nodiscard]] const Champion& best(std::string_view species = "") const;

    /// Reads "generations", "runs", "pareto" or "elites". It has no columns if the study has no such table.
    [[nodiscard]] Table table(std::string_view name) const;
};

}  // namespace shoal::api
