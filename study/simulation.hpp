// Episodes with given genomes and no evolution.
#pragma once

#include <filesystem>
#include <optional>

#include "core/files.hpp"
#include "sim/agent_table.hpp"
#include "sim/evaluator.hpp"
#include "study/experiment.hpp"
#include "study/replay/exports.hpp"

namespace shoal {

struct SimulationRequest {
    std::vector<std::string> genomes = {};  ///< each FILE or SPECIES=FILE
    std::filesystem::path start = {};
    Exports exports = {};                 ///< of the first episode of the first seed and setting
    std::filesystem::path timeline = {};  ///< takes the world's fields at each step of every episode
    std::size_t episodes = 1;             ///< a seed's first test episodes, as a champion meets them
};

class Simulation {
public:
    /// Reads and checks every input.
    Simulation(const Experiment& experiment, SimulationRequest request);

    /// The mean over the episodes: a row for each setting and, within it, each seed.
    Scores run(Programs& programs, std::size_t device_memory_bytes = 0) const;

    /// What the user may not expect.
    [[nodiscard]] const std::vector<std::string>& notes() const { return notes_; }

private:
    void read_genome(const std::string& argument, std::map<std::size_t, GenomeSet>& given) const;
    [[nodiscard]] std::size_t worlds_of_a_setting() const { return experiment_.seeds.size() * request_.episodes; }
    [[nodiscard]] const Lineup& lineup_of(const Setting& setting) const {
        return lineups_.at({setting.scenario.shape, setting.genomes});
    }
    [[nodiscard]] World world(const Setting& setting, const Lineup& lineup, std::size_t number) const;
    /// For each setting, the scores of its first worlds: those that are given a start, or recorded.
    [[nodiscard]] std::vector<Scores> watch(Programs& programs, const Budget& budget) const;
    [[nodiscard]] Scores observe(Evaluator& evaluator, const Program& program, const World& world, bool records,
                                 const std::function<void(int, std::span<float>)>& note) const;

    const Experiment& experiment_;
    SimulationRequest request_;
    std::map<std::pair<std::string, decltype(Setting::genomes)>, Lineup> lineups_;  ///< by shape and named genomes
    std::optional<Start> start_;
    std::vector<std::string> notes_;
};

}  // namespace shoal
