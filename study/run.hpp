// One evolution: a setting and a seed. It says which worlds it needs, and is told their scores.
#pragma once

#include <mutex>
#include <optional>

#include "sim/evaluator.hpp"
#include "study/experiment.hpp"

namespace shoal {

/// The columns of a run's history. The model's metrics, of the generation's best individual, follow.
namespace column {
constexpr std::size_t best = 0;
constexpr std::size_t mean = 1;
constexpr std::size_t median = 2;
constexpr std::size_t invalid = 3;
constexpr std::size_t metrics = 4;
}  // namespace column

/// All that is known of a run, and all that it needs to go on.
struct RunRecord {
    std::vector<float> history = {};     ///< a row for each generation
    std::vector<float> finalists = {};   ///< the last generation's best genomes
    std::vector<float> validation = {};  ///< their scores, once evolution has ended
    std::vector<float> heldout = {};     ///< the champion's fitness and metrics on the test episodes
    OptimiserState optimiser = {};
};

std::string run_id(const Setting& setting, std::uint32_t seed);

/// Whether each setting has a species to evolve, with a genome of real numbers.
bool can_evolve(const Experiment& experiment);

/// The worlds that a run evaluates if nothing ends it early.
double planned_worlds(const Setting& setting);

class Run {
public:
    enum class Stage { evolving, validating, testing, finished, failed };

    Run(const Setting& setting, std::uint32_t seed, RunRecord record = {});

    [[nodiscard]] const Setting& setting() const { return setting_; }
    [[nodiscard]] std::uint32_t seed() const { return seed_; }
    [[nodiscard]] const std::string& id() const { return id_; }
    [[nodiscard]] const std::string& species() const { return model_.species[species_].name; }

    [[nodiscard]] Stage stage() const;
    [[nodiscard]] bool has_work() const { return stage() < Stage::finished; }
    [[nodiscard]] std::size_t generations() const { return record_.history.size() / columns_; }
    [[nodiscard]] std::span<const float> generation(std::size_t number) const {
        return std::span(record_.history).subspan(number * columns_, columns_);
    }

    /// The stop condition that has been met: "generations", "target" or "patience". Empty if none has.
    [[nodiscard]] std::string_view ended_by() const;

    // Of a finished run.
    [[nodiscard]] std::span<const float> champion() const;
    [[nodiscard]] float validation() const { return record_.validation[champion_index()]; }
    [[nodiscard]] float heldout() const { return record_.heldout[objective_]; }
    [[nodiscard]] std::span<const float> heldout_metrics() const { return std::span(record_.heldout).subspan(1); }

    /// Appends the worlds of the present stage. They point into this run, and hold until `tell`.
    void ask(std::vector<World>& worlds) const;

    /// Takes their scores, which begin at world `first`.
    void tell(const Scores& scores, std::size_t first);

    struct Standing {
        std::size_t generations = 0;
        float best = 0;  ///< of the latest generation; NaN before the first
        double agent_steps_left = 0;
    };

    // Any thread may call these two at any time. The rest are for the one thread that holds the run.
    [[nodiscard]] Standing standing() const;
    [[nodiscard]] RunRecord snapshot() const;

private:
    struct Trial {
        Purpose purpose;
        std::span<const float> genomes;
        std::size_t episodes;
    };

    [[nodiscard]] Trial trial() const;
    [[nodiscard]] std::size_t count(const std::string& key) const;
    [[nodiscard]] std::size_t champion_index() const;
    void finish_generation(std::span<const float> fitness, std::span<const float> means);
    void note_progress(std::size_t number);

    const Setting& setting_;
    const Model& model_;
    std::uint32_t seed_;
    std::string id_;
    std::size_t species_;
    std::size_t objective_;
    bool maximise_;
    std::vector<std::vector<float>> others_;  ///< by species: the programs of those that do not evolve
    std::size_t genes_;
    std::size_t columns_;
    std::size_t most_generations_;
    std::optional<float> target_;
    std::optional<std::int64_t> patience_;

    mutable std::mutex changing_;
    RunRecord record_;  ///< less the optimiser's state
    std::unique_ptr<Optimiser> optimiser_;
    std::size_t best_generation_ = 0;
};

using Runs = std::vector<std::unique_ptr<Run>>;

}  // namespace shoal
