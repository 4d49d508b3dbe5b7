// The tables of a results folder, read back and checked against its manifest.
#pragma once

#include "study/saved/saved_study.hpp"

namespace shoal {

/// A row of pareto.csv or elites.csv.
struct Member {
    std::vector<double> objectives;
    bool is_dominated = false;
    std::vector<std::size_t> cell = {};  ///< by descriptor
};

constexpr std::size_t fitness_columns = 3;  ///< best, mean and median

/// What one species did in one run.
struct Outcome {
    std::string run;
    std::uint32_t seed = 0;
    std::string status = {};  ///< as in runs.csv
    std::size_t generations = 0;
    std::vector<double> scores = {};  ///< `heldout` and the metrics, if it has finished
    std::vector<float> history = {};  ///< for each generation, those and the metrics
    std::vector<Member> front = {};
    std::vector<Member> elites = {};

    [[nodiscard]] bool has_ended() const { return status != "unfinished"; }
    [[nodiscard]] bool has_finished() const { return has_ended() && status != "failed"; }
};

/// One species under one setting.
struct Group {
    std::size_t setting = 0;
    const Goal& goal;
    std::vector<Outcome> outcomes = {};  ///< by seed
};

/// By setting, and then species; they point into the study. `tables` is the folder that holds the CSV files.
/// These refuse a file that is missing, damaged or short of a row, by its name.
std::vector<Group> read_results(const SavedStudy& study, const fs::path& tables);

/// From runs.csv alone: no history, front or elites.
std::vector<Group> read_scores(const SavedStudy& study);

}  // namespace shoal
