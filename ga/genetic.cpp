// A generational genetic algorithm with elites, on a ring of islands.

#include "ga/algorithms.hpp"
#include "ga/selection.hpp"
#include "ga/variation.hpp"

namespace shoal {
namespace {

class Genetic : public Optimiser {
public:
    Genetic(const Settings& settings, const Problem& to_solve)
        : Optimiser(settings, to_solve),
          settings_(settings),
          variation_(settings, problem()),
          island_size_(size() / settings.count("islands")),
          elites_(settings.count("elites")) {}

    void breed(std::size_t individual, Genome& genome) const override {
        const Luck own = luck(individual);
        if (islands_.empty()) return variation_.found(genome, own);
        const Island& island = islands_[individual / island_size_];
        if (const std::size_t place = individual % island_size_; place < std::min(elites_, island.valid)) {
            genome = parents_[island.members[place]];
            return;
        }
        variation_.breed(
            genome, [&](std::size_t n) -> const Genome& { return parents_[island.members[island.selection(n, own)]]; },
            own);
    }

private:
    using Members = std::vector<std::size_t>;

    struct Island {
        Members members;  ///< best first
        std::size_t valid;
        Selection selection;
    };

    void learn(const Told& told) override {
        parents_.swap(told.population);
        fitness_.assign(told.fitness.begin(), told.fitness.end());
        settle(told.ranking, generation() + 1);
    }

    void save_own(Snapshot& state) const override {
        state.put("parents", parents_);
        state.put("fitness", fitness_);
    }

    void restore_own(const Snapshot& state) override {
        parents_ = state.get("parents", problem().form);
        Snapshot::require(parents_.size() == (generation() > 0 ? size() : 0), "parents");
        fitness_ = state.get<float>("fitness", parents_.size());
        if (generation() > 0) settle(Ranking(fitness_, maximises()), generation());
    }

    /// Copies of each island's best take the places of the next island's worst.
    [[nodiscard]] std::vector<Members> after_migration(const std::vector<Members>& homes,
                                                       const Ranking& ranking) const {
        const std::size_t migrants = settings_.count("migration.size");
        std::vector<std::size_t> rank_of(size());
        for (std::size_t rank = 0; rank < size(); ++rank) rank_of[ranking.order[rank]] = rank;
        std::vector<Members> groups = homes;
        for (std::size_t from = 0; from < homes.size(); ++from) {
            Members& members = groups[(from + 1) % homes.size()];
            std::copy_n(homes[from].begin(), migrants, members.rbegin());
            std::ranges::sort(members, {}, [&](std::size_t member) { return rank_of[member]; });
        }
        return groups;
    }

    /// Works out who may be a parent, and where, in the generation `next`.
    void settle(const Ranking& ranking, std::size_t next) {
        std::vector<Members> groups(size() / island_size_);
        for (const std::size_t individual : ranking.order) groups[individual / island_size_].push_back(individual);
        if (groups.size() > 1 && next % settings_.count("migration.every") == 0)
            groups = after_migration(groups, ranking);
        islands_.clear();
        for (Members& members : groups) {
            std::vector<float> fitness;
            for (const std::size_t member : members) {
                if (std::isfinite(fitness_[member])) fitness.push_back(fitness_[member]);
            }
            const std::size_t valid = fitness.size();
            if (valid == 0) fitness.resize(members.size());  // the invalid breed only where there is no other
            islands_.push_back({std::move(members), valid, Selection(settings_, fitness, maximises())});
        }
    }

    Settings settings_;
    Variation variation_;
    std::size_t island_size_;
    std::size_t elites_;
    Population parents_;
    std::vector<float> fitness_;
    std::vector<Island> islands_;
};

Objected check_genetic(const Settings& settings, const Problem& /*problem*/) {
    const int population = settings.integer("population");
    const int islands = settings.integer("islands");
    if (population % islands != 0) {
        return Objection{"islands", fmt::format("a population of {} does not divide into {}", population, islands)};
    }
    for (const char* key : {"elites", "migration.size"}) {
        if (settings.integer(key) < population / islands) continue;
        return Objection{key, fmt::format("{} must be less than the population{} ({})", settings.integer(key),
                                          islands > 1 ? " of an island" : "", population / islands)};
    }
    return std::nullopt;
}

}  // namespace

Algorithm genetic_algorithm() {
    using Kind = Option::Kind;
    const std::vector<Option> own = {
        population_option(),
        {"elites", Kind::integer, 2, 0, 1'000'000,
         "The best of each island, which pass on unchanged and are scored afresh."},
        {"islands", Kind::integer, 1, 1, 10'000, "Equal parts of the population that breed apart, in a ring."},
        {"migration.every", Kind::integer, 10, 1, 10'000'000, "Generations from one migration to the next."},
        {"migration.size", Kind::integer, 1, 0, 1'000'000,
         "The best of an island, whose copies replace the worst of the next."}};
    return {"ga",          Algorithm::Takes::one_objective,
            true,          joined({own, Selection::options(), Variation::options("uniform", 1, "gaussian")}),
            check_genetic, construct<Genetic>};
}

}  // namespace shoal
