#pragma once

#include <optional>
#include <span>

#include "shoal/experiment.hpp"
#include "shoal/genome.hpp"
#include "shoal/options.hpp"

namespace shoal::api {

/// Whose genomes an Evaluator scores. Each may be left out where there is only one to choose.
struct Subject {
    std::string species = {};                 ///< one that evolves
    std::optional<std::size_t> setting = {};  ///< its place in `Experiment::settings`
};

/// The episodes that a batch meets. They are those that a run of this seed meets at the same stage.
struct Trial {
    enum class Stage { training, validation, test };

    Stage stage = Stage::training;
    std::uint32_t generation = 0;            ///< in training, each has episodes of its own
    std::optional<std::uint32_t> seed = {};  ///< by default the experiment's first
    Cast opponents = {};                     ///< in place of the experiment's `genome`, or the default genes
};

struct Scores {
    /// For each genome, its species' objective, aggregated over the episodes. After a test this is `heldout`.
    std::vector<float> fitness;

    /// For each of `Evaluator::score_names`, each genome's mean over the episodes.
    std::vector<std::vector<float>> means;
};

/// Scores batches of genomes on one device. Threads may share one, and take turns.
class SHOAL_EXPORT Evaluator {
public:
    /// Chooses the device and compiles the kernel.
    explicit Evaluator(const Experiment& experiment, const Subject& subject = {}, const Options& options = {});
    Evaluator(Evaluator&& other) noexcept;
    Evaluator& operator=(Evaluator&& other) noexcept;
    ~Evaluator();

    /// Refuses a genome of the wrong length, or with a gene that is out of bounds or not finite.
    Scores evaluate(std::span<const Genome> genomes, const Trial& trial = {});
    Scores evaluate(std::span<const std::span<const float>> genomes, const Trial& trial = {});

    [[nodiscard]] std::size_t genes() const;           ///< 0 if genomes are bytes, of any number
    [[nodiscard]] std::vector<Bounds> bounds() const;  ///< one for each gene, or none
    [[nodiscard]] Aim aim() const;
    [[nodiscard]] std::vector<std::string> score_names() const;  ///< `fitness`, and then the model's metrics
    [[nodiscard]] std::string device() const;                    ///< such as "cuda:0"

private:
    struct Inner;
    std::unique_ptr<Inner> inner_;
};

}  // namespace shoal::api
