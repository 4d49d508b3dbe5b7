// One evolution: a setting and a seed. It hands out the worlds that it needs, and is told their scores.
#pragma once

#include <mutex>
#include <optional>

#include "study/lineage.hpp"

namespace shoal {

/// All that is known of a run, and all that it needs to go on.
struct RunRecord {
    std::uint32_t generations = 0;
    Snapshot state = {};  ///< each lineage's, under its species' name and a dot
};

std::string run_id(const Setting& setting, std::uint32_t seed);

/// Whether each setting has a species to evolve.
bool can_evolve(const Experiment& experiment);

/// The worlds that a run evaluates if nothing ends it early, less any archive's tests.
double planned_worlds(const Setting& setting);

class Run {
public:
    enum class Stage { evolving, validating, testing, finished, failed };

    Run(const Setting& setting, std::uint32_t seed, RunRecord record = {});

    [[nodiscard]] const Setting& setting() const { return setting_; }
    [[nodiscard]] std::uint32_t seed() const { return seed_; }
    [[nodiscard]] const std::string& id() const { return id_; }

    /// One for each of the setting's breeds. The first decides when the run stops.
    [[nodiscard]] const std::vector<Lineage>& lineages() const { return lineages_; }

    [[nodiscard]] Stage stage() const;
    [[nodiscard]] bool has_work() const { return stage() < Stage::finished; }
    [[nodiscard]] std::size_t generations() const { return lineages_.front().generations(); }

    /// The stop condition that has been met: "generations", "target" or "patience". Empty if none has.
    [[nodiscard]] std::string_view ended_by() const;

    /// The present stage's worlds. It is made when first asked for, and lasts until it is complete.
    Round& round();

    /// As `Round::record`. The last scores of a round take the run to its next.
    bool tell(std::size_t first, std::size_t count, const Scores& scores, std::size_t row = 0);

    struct Standing {
        std::size_t generations = 0;
        float best = 0;  ///< of the first lineage's latest generation; NaN before the first
        double agent_steps_left = 0;
    };

    // Any thread may call these at any time. The rest are for one thread at a time.
    [[nodiscard]] Standing standing() const;
    /// Fails if the run is not whole.
    [[nodiscard]] RunRecord snapshot() const;
    /// False if `tell` failed half way, for want of memory.
    [[nodiscard]] bool is_whole() const;

private:
    [[nodiscard]] Purpose purpose() const;
    [[nodiscard]] float best_in(std::size_t generation) const;
    void note_progress(std::size_t generation);

    const Setting& setting_;
    std::uint32_t seed_;
    std::string id_;
    std::size_t most_generations_;
    std::optional<float> target_;
    std::optional<std::int64_t> patience_;
    std::unique_ptr<Round> round_;

    mutable std::mutex changing_;
    std::vector<Lineage> lineages_;
    std::size_t best_generation_ = 0;
    bool is_whole_ = true;
};

using Runs = std::vector<std::unique_ptr<Run>>;

}  // namespace shoal
