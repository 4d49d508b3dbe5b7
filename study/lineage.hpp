// One evolving species in one run: its optimiser, its history, and in the end its champion.
#pragma once

#include "study/round.hpp"

namespace shoal {

/// The columns of a history. The model's metrics follow.
namespace column {
constexpr std::size_t best = 0;
constexpr std::size_t mean = 1;
constexpr std::size_t median = 2;
constexpr std::size_t invalid = 3;
constexpr std::size_t metrics = 4;
}  // namespace column

class Lineage {
public:
    Lineage(const Setting& setting, const Breed& breed, std::uint32_t seed);

    [[nodiscard]] const Breed& breed() const { return breed_; }
    [[nodiscard]] const std::string& species() const { return breed_.goal.species; }

    [[nodiscard]] std::size_t generations() const { return optimiser_->generation(); }
    [[nodiscard]] std::span<const float> generation(std::size_t number) const {
        return std::span(history_).subspan(number * columns_, columns_);
    }

    /// The best of generation 0, once there has been one.
    [[nodiscard]] const Genome& early_champion() const { return pioneer_.at(0); }

    [[nodiscard]] bool is_validated() const { return !validation_.empty(); }
    [[nodiscard]] bool is_tested() const { return !heldout_.values.empty(); }
    /// Whether the last generation, or the validation, had no valid fitness.
    [[nodiscard]] bool has_failed() const;

    // Once it is validated.
    [[nodiscard]] Genome champion() const { return optimiser_->finalists().at(champion_index()); }
    [[nodiscard]] float validation() const { return validation_[champion_index()]; }
    [[nodiscard]] Elites archive() const { return optimiser_->archive(); }

    /// Once it is tested: the mean scores of the champion, and then of each member of the archive.
    [[nodiscard]] const Scores& test_scores() const { return heldout_; }
    [[nodiscard]] float heldout() const { return heldout_.values[breed_.columns.front()]; }

    /// Its part in the round of this purpose, and what it takes from that round.
    Troupe troupe(Purpose purpose);
    void tell(Purpose purpose, Round& round);

    [[nodiscard]] Snapshot save() const;
    void restore(Snapshot state);

private:
    [[nodiscard]] std::size_t champion_index() const;
    [[nodiscard]] std::shared_ptr<const Population> hall() const;
    void add_to_history(const Standings& standings, const Ranking& ranking);

    const Setting& setting_;
    const Breed& breed_;
    std::size_t columns_;
    std::unique_ptr<Optimiser> optimiser_;
    Population spare_;  ///< storage for the next generation, since fresh pages cost more than breeding
    std::vector<float> history_;
    Population pioneer_;  ///< one or none
    std::shared_ptr<Population> hall_ = std::make_shared<Population>();
    std::vector<float> validation_;
    Scores heldout_;
};

}  // namespace shoal
