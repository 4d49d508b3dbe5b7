// MAP-Elites (Mouret and Clune 2015): the best genome in each cell of a grid of behaviours.
// Under noise a lucky genome would hold its cell for ever. So part of each generation scores again the elites that
// have been scored least, and an elite's fitness and cell follow its mean outcome.

#include <numeric>

#include "ga/algorithms.hpp"
#include "ga/variation.hpp"

namespace shoal {
namespace {

constexpr std::size_t most_descriptors = 4;
constexpr std::size_t most_cells = 100'000;

class MapElites : public Optimiser {
public:
    MapElites(const Settings& settings, const Problem& to_solve)
        : Optimiser(settings, to_solve),
          variation_(settings, problem()),
          most_rescored_(problem().is_noisy
                             ? static_cast<std::size_t>(double{settings.real("rescore")} * static_cast<double>(size()))
                             : 0) {}

    void breed(std::size_t individual, Genome& genome) const override {
        const Luck own = luck(individual);
        if (elites_.empty()) return variation_.found(genome, own);
        if (individual < rescored_.size()) {
            genome = elites_[rescored_[individual]].genome;
            return;
        }
        const auto parent = [&](std::size_t n) -> const Genome& {
            return elites_[index_from(own.block(Purpose::selection, n).a, elites_.size())].genome;
        };
        variation_.breed(genome, parent, own);
    }

    [[nodiscard]] Elites archive() const override { return elites_; }

private:
    [[nodiscard]] std::uint32_t cell_of(std::span<const float> outcome) const {
        std::size_t cell = 0;
        for (const auto& [range, cells] : problem().descriptors) {
            outcome = outcome.subspan(1);
            const auto count = static_cast<double>(cells);
            const double along = (double{outcome.front()} - range.low) / (double{range.high} - range.low) * count;
            cell = cell * cells + static_cast<std::size_t>(std::clamp(along, 0.0, count - 1));
        }
        return static_cast<std::uint32_t>(cell);
    }

    void learn(const Told& told) override {
        const std::size_t width = problem().outcome_size();
        const auto outcome = [&](std::size_t individual) { return told.outcomes.subspan(individual * width, width); };
        for (std::size_t individual = 0; individual < rescored_.size(); ++individual) {
            Elite& elite = elites_[rescored_[individual]];
            elite.scorings = std::isfinite(told.fitness[individual]) ? elite.scorings + 1 : 0;
            for (std::size_t n = 0; n < width && elite.scorings > 0; ++n) {
                const double mean = elite.outcome[n];
                elite.outcome[n] = static_cast<float>(mean + (outcome(individual)[n] - mean) / elite.scorings);
            }
        }
        std::map<std::uint32_t, Elite> grid;
        const auto offer = [&](std::span<const float> scored, const auto& make) {
            const std::uint32_t cell = cell_of(scored);
            const auto [place, is_empty] = grid.try_emplace(cell);
            if (!is_empty && !is_better(scored.front(), place->second.fitness(), maximises())) return;
            place->second = make();
            place->second.cell = cell;
        };
        for (Elite& elite : elites_) {
            if (elite.scorings > 0) offer(elite.outcome, [&] { return std::move(elite); });
        }
        for (std::size_t rank = 0; rank < told.ranking.valid; ++rank) {
            const std::size_t individual = told.ranking.order[rank];
            if (individual >= rescored_.size()) offer(outcome(individual), [&] { return elite_of(told, individual); });
        }
        elites_.clear();
        for (auto& [cell, elite] : grid) elites_.push_back(std::move(elite));
        choose_rescored();
    }

    void choose_rescored() {
        rescored_.resize(elites_.size());
        std::iota(rescored_.begin(), rescored_.end(), 0);
        std::ranges::stable_sort(rescored_, {}, [&](std::size_t n) { return elites_[n].scorings; });
        rescored_.resize(std::min(rescored_.size(), most_rescored_));
    }

    void save_own(Snapshot& state) const override { put_elites(state, "elites", elites_); }
    void restore_own(const Snapshot& state) override {
        elites_ = get_elites(state, "elites");
        choose_rescored();
    }
    [[nodiscard]] Population favourites() const override { return genomes_of(best_of(elites_, problem().finalists)); }

    Variation variation_;
    std::size_t most_rescored_;
    Elites elites_;  ///< by cell
    std::vector<std::size_t> rescored_;
};

double count_cells(const Settings& /*settings*/, const Problem& problem) {
    double cells = 1;
    for (const Descriptor& descriptor : problem.descriptors) cells *= static_cast<double>(descriptor.cells);
    return cells;
}

Objected check_map_elites(const Settings& settings, const Problem& problem) {
    for (const Descriptor& descriptor : problem.descriptors) {
        if (descriptor.range.low >= descriptor.range.high)
            return Objection{"descriptors", "a min must be below its max"};
    }
    if (problem.descriptors.size() <= most_descriptors && count_cells(settings, problem) <= most_cells)
        return std::nullopt;
    return Objection{"descriptors",
                     fmt::format("a grid has at most {} sides and {} cells", most_descriptors, most_cells)};
}

}  // namespace

Algorithm map_elites_algorithm() {
    const Option rescore = {
        "rescore", Option::Kind::real, 0.25F, 0, 0.9, "Share of a generation that scores elites again."};
    return {"map_elites",
            Algorithm::Takes::descriptors,
            true,
            joined({{population_option(), rescore}, Variation::options("uniform", 0.5F, "gaussian")}),
            check_map_elites,
            construct<MapElites>,
            count_cells};
}

}  // namespace shoal
