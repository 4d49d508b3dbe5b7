// A run's champions, together in its test episodes.
#pragma once

#include "sim/evaluator.hpp"
#include "study/saved/results.hpp"

namespace shoal {

class Champions {
public:
    /// There is a genome for each of the setting's breeds.
    Champions(const Setting& setting, std::uint32_t seed, const Population& genomes);

    [[nodiscard]] std::size_t episodes() const { return setting_.values.count("champion.test_episodes"); }
    [[nodiscard]] World world(std::size_t episode) const;

private:
    const Setting& setting_;
    std::uint32_t seed_;
    Lineup lineup_;
};

/// A run as runs.csv has it.
struct SavedRun {
    const Setting* setting = nullptr;
    std::vector<Outcome> outcomes;  ///< by breed

    [[nodiscard]] const Outcome& first() const { return outcomes.front(); }
    [[nodiscard]] fs::path champion_file(const fs::path& folder, std::size_t breed) const;
    [[nodiscard]] Champions read_champions(const fs::path& folder) const;
};

/// In the study's order: all of them, or else the one with this id.
std::vector<SavedRun> saved_runs(const SavedStudy& study, const std::string& only = "");

/// Scores the champions in the folder's files on all their test episodes, and throws a Difference unless that gives
/// exactly what runs.csv has. The runs have finished.
void check_scores(const SavedStudy& study, std::span<const SavedRun> runs, Programs& programs, Evaluator& evaluator);

}  // namespace shoal
