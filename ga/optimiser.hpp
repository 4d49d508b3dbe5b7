// Optimisers see genomes and their outcomes, and nothing of what is being evolved.
#pragma once

#include <memory>
#include <optional>

#include "core/options.hpp"
#include "core/snapshot.hpp"
#include "ga/luck.hpp"
#include "ga/ranking.hpp"

namespace shoal {

/// One side of a grid of behaviours. A value beyond the range counts in the nearest cell.
struct Descriptor {
    Range range;
    std::size_t cells = 1;
};

/// An individual's outcome is its objectives, the first of which is its fitness, and then its descriptors.
struct Problem {
    GenomeForm form;
    std::vector<bool> maximise = {true};  ///< for each objective
    std::uint32_t seed = 0;
    std::uint32_t species = 0;  ///< tells apart populations that share a seed
    std::vector<Descriptor> descriptors = {};
    bool is_noisy = false;  ///< whether a genome may score otherwise next time, so that what is kept is scored afresh
    std::size_t finalists = 1;
    std::shared_ptr<const Population> founders = nullptr;  ///< to start from, in place of random genomes

    [[nodiscard]] std::size_t outcome_size() const { return maximise.size() + descriptors.size(); }
};

/// A genome that an optimiser keeps, with its outcome as it was told.
struct Elite {
    Genome genome;
    std::vector<float> outcome;
    std::uint32_t cell = 0;      ///< in a grid of behaviours, where the last descriptor varies fastest
    std::uint32_t scorings = 1;  ///< of which the outcome is the mean

    [[nodiscard]] float fitness() const { return outcome.front(); }
};
using Elites = std::vector<Elite>;

class Optimiser {
public:
    virtual ~Optimiser() = default;

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] std::uint32_t generation() const { return generation_; }

    /// Makes one genome of this generation, in storage that it may reuse. It changes nothing else, so threads
    /// can breed the rest while a device scores the first, and an evaluation can be abandoned.
    virtual void breed(std::size_t individual, Genome& genome) const = 0;

    /// Breeds them all.
    [[nodiscard]] Population ask() const;

    /// Takes those genomes and their outcomes, end to end, and moves to the next generation. It may keep the
    /// genomes, and leave others in their place as spare storage. Returns their order by fitness.
    Ranking tell(Population& population, std::span<const float> outcomes);

    /// The highest fitness told so far, as it was told, and whose it was. Nothing if none was valid.
    [[nodiscard]] std::optional<Elite> best() const;

    /// The last generation's best, up to `Problem::finalists` of them.
    [[nodiscard]] const Elites& leaders() const { return leaders_; }

    /// Up to `Problem::finalists` genomes that may be the best: its own estimates, then the last generation's best.
    [[nodiscard]] Population finalists() const;

    /// The Pareto front or the grid of behaviours, for an optimiser whose result is a set.
    [[nodiscard]] virtual Elites archive() const { return {}; }

    [[nodiscard]] Snapshot save() const;
    void restore(const Snapshot& state);

protected:
    Optimiser(const Settings& settings, Problem problem);

    struct Told {
        Population& population;
        std::span<const float> outcomes;
        std::span<const float> fitness;  ///< NaN for an individual with any part of its outcome invalid
        const Ranking& ranking;
    };
    /// Called before the generation's number goes up.
    virtual void learn(const Told& told) = 0;
    virtual void save_own(Snapshot& state) const = 0;
    virtual void restore_own(const Snapshot& state) = 0;
    [[nodiscard]] virtual Population favourites() const { return {}; }

    [[nodiscard]] const Problem& problem() const { return problem_; }
    [[nodiscard]] bool maximises() const { return problem_.maximise.front(); }
    [[nodiscard]] Luck luck(std::size_t individual) const {
        return {problem_.seed, generation_, problem_.species, individual};
    }
    [[nodiscard]] Elite elite_of(const Told& told, std::size_t individual) const;
    /// The best `count`, in order; of two that tie, the earlier.
    [[nodiscard]] Elites best_of(const Elites& elites, std::size_t count) const;
    [[nodiscard]] Elites get_elites(const Snapshot& state, const std::string& name) const;

private:
    Problem problem_;
    std::size_t size_;
    std::uint32_t generation_ = 0;
    Elites leaders_;
    Elites best_;  ///< one or none
};

Population genomes_of(const Elites& elites);
void put_elites(Snapshot& state, const std::string& name, const Elites& elites);

}  // namespace shoal
