// NSGA-II (Deb, Pratap, Agarwal and Meyarivan 2002): survival by Pareto front, and then by room on the front.
// Under noise an old score is no match for a new one, so half of each generation is the survivors, scored afresh.

#include <numeric>

#include "ga/algorithms.hpp"
#include "ga/selection.hpp"
#include "ga/variation.hpp"

namespace shoal {
namespace {

using Points = std::vector<std::span<const float>>;

/// Puts first the members with the most room between their neighbours, and so the ends before all.
void sort_by_crowding(std::vector<std::size_t>& front, const Points& points) {
    std::vector<double> room(front.size());
    std::vector<std::size_t> order(front.size());
    for (std::size_t objective = 0; objective < points.front().size(); ++objective) {
        const auto value = [&](std::size_t n) { return double{points[front[n]][objective]}; };
        std::iota(order.begin(), order.end(), 0);
        std::ranges::stable_sort(order, {}, value);
        const double extent = value(order.back()) - value(order.front());
        if (extent == 0) continue;
        room[order.front()] = room[order.back()] = HUGE_VAL;
        for (std::size_t n = 1; n + 1 < order.size(); ++n) {
            room[order[n]] += (value(order[n + 1]) - value(order[n - 1])) / extent;
        }
    }
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater{}, [&](std::size_t n) { return room[n]; });
    for (std::size_t& place : order) place = front[place];
    front = order;
}

class Nsga2 : public Optimiser {
public:
    Nsga2(const Settings& settings, const Problem& to_solve)
        : Optimiser(settings, to_solve), variation_(settings, problem()) {}

    void breed(std::size_t individual, Genome& genome) const override {
        const Luck own = luck(individual);
        if (survivors_.empty()) return variation_.found(genome, own);
        if (problem().is_noisy && individual < survivors_.size()) {
            genome = survivors_[individual].genome;
            return;
        }
        variation_.breed(
            genome,
            [&](std::size_t n) -> const Genome& { return survivors_[tournament(survivors_.size(), 2, n, own)].genome; },
            own);
    }

    [[nodiscard]] Elites archive() const override {
        if (survivors_.empty()) return {};
        const std::vector<std::vector<std::size_t>> fronts = pareto_fronts(points_of(survivors_), problem().maximise);
        Elites front;
        for (const std::size_t member : fronts.front()) front.push_back(survivors_[member]);
        return front;
    }

private:
    static Points points_of(const Elites& elites) {
        Points points;
        for (const Elite& elite : elites) points.emplace_back(elite.outcome);
        return points;
    }

    void learn(const Told& told) override {
        Elites old = std::exchange(survivors_, {});
        Points points = problem().is_noisy ? Points{} : points_of(old);
        const std::size_t carried = points.size();
        const std::size_t width = problem().outcome_size();
        for (std::size_t rank = 0; rank < told.ranking.valid; ++rank) {
            points.push_back(told.outcomes.subspan(told.ranking.order[rank] * width, width));
        }
        const std::size_t places = problem().is_noisy ? size() / 2 : size();
        for (std::vector<std::size_t>& front : pareto_fronts(points, problem().maximise)) {
            if (survivors_.size() == places) break;
            sort_by_crowding(front, points);
            front.resize(std::min(front.size(), places - survivors_.size()));
            for (const std::size_t n : front) {
                Genome& genome = n < carried ? old[n].genome : told.population[told.ranking.order[n - carried]];
                survivors_.push_back({std::move(genome), {points[n].begin(), points[n].end()}});
                // An old survivor's storage takes the place of the genome, to be bred into again.
                if (carried == 0 && survivors_.size() <= old.size())
                    genome = std::move(old[survivors_.size() - 1].genome);
            }
        }
    }

    void save_own(Snapshot& state) const override { put_elites(state, "survivors", survivors_); }
    void restore_own(const Snapshot& state) override { survivors_ = get_elites(state, "survivors"); }
    [[nodiscard]] Population favourites() const override {
        return genomes_of(best_of(survivors_, problem().finalists));
    }

    Variation variation_;
    Elites survivors_;  ///< by front, and then by room
};

}  // namespace

Algorithm nsga2_algorithm() {
    return {"nsga2", Algorithm::Takes::objectives,
            true,    joined({{population_option()}, Variation::options("sbx", 0.9F, "polynomial")}),
            nullptr, construct<Nsga2>};
}

}  // namespace shoal
