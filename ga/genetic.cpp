// A generational genetic algorithm: elites, tournaments, uniform crossover and Gaussian mutation.

#include <algorithm>
#include <utility>

#include "ga/operators.hpp"
#include "ga/optimiser.hpp"

namespace shoal {
namespace {

constexpr std::size_t genes_worth_threads = 20'000;

class Genetic : public Optimiser {
public:
    Genetic(const Settings& settings, Problem problem, OptimiserState state)
        : problem_(std::move(problem)),
          size_(static_cast<std::size_t>(settings.integer("population"))),
          elites_(static_cast<std::size_t>(settings.integer("elites"))),
          entrants_(static_cast<std::size_t>(settings.integer("selection.size"))),
          crossover_rate_(settings.real("crossover.rate")),
          mutation_rate_(settings.real("mutation.rate")),
          mutation_sigma_(settings.real("mutation.sigma")),
          generation_(state.generation),
          population_{problem_.genes, std::move(state.arrays["population"])} {
        if (generation_ == 0) {
            const float sigma = settings.real("initial.sigma");
            breed([&](std::span<float> genome, const Luck& luck) { randomise(genome, problem_.bounds, sigma, luck); });
        }
        if (population_.values.size() != size_ * problem_.genes) fail("the saved population is not of the size set");
    }

    [[nodiscard]] const Population& ask() const override { return population_; }

    void tell(std::span<const float> fitness) override {
        if (fitness.size() != size_) fail("{} fitnesses for {} genomes", fitness.size(), size_);
        const Ranking ranking(fitness, problem_.maximise);
        ++generation_;
        breed([&](std::span<float> child, const Luck& luck) {
            const bool is_elite = luck.individual < std::min(elites_, ranking.valid);
            const std::size_t parent =
                is_elite ? ranking.order[luck.individual] : tournament(ranking, entrants_, 0, luck);
            std::ranges::copy(population_.of(parent), child.begin());
            if (is_elite) return;
            cross_uniformly(child, population_.of(tournament(ranking, entrants_, 1, luck)), crossover_rate_, luck);
            mutate_normally(child, problem_.bounds, mutation_rate_, mutation_sigma_, luck);
        });
    }

    [[nodiscard]] OptimiserState save() const override { return {generation_, {{"population", population_.values}}}; }

private:
    template <class Make>
    void breed(const Make& make) {
        // Each thread keeps the last population that it replaced, because fresh pages cost more than breeding.
        thread_local std::vector<float> spare;
        Population next{problem_.genes, std::move(spare)};
        if (next.values.capacity() != size_ * problem_.genes) next.values = std::vector<float>(size_ * problem_.genes);
#pragma omp parallel for if (next.values.size() >= genes_worth_threads)
        for (std::size_t individual = 0; individual < size_; ++individual) {
            make(next.of(individual), Luck{problem_.seed, generation_, problem_.species, individual});
        }
        spare = std::exchange(population_.values, std::move(next.values));
    }

    Problem problem_;
    std::size_t size_;
    std::size_t elites_;
    std::size_t entrants_;
    float crossover_rate_;
    float mutation_rate_;
    float mutation_sigma_;
    std::uint32_t generation_;
    Population population_;
};

void check(const Settings& settings, const Location& where) {
    if (settings.integer("elites") >= settings.integer("population")) {
        refuse_at(where, "evolution.elites ({}) must be less than evolution.population ({})",
                  settings.integer("elites"), settings.integer("population"));
    }
}

std::unique_ptr<Optimiser> make(const Settings& settings, const Problem& problem, OptimiserState state) {
    return std::make_unique<Genetic>(settings, problem, std::move(state));
}

}  // namespace

Algorithm genetic_algorithm() {
    using Kind = Option::Kind;
    return {
        "ga",
        {{"population", Kind::integer, 128, 2, 1'000'000, "Individuals in each generation."},
         {"elites", Kind::integer, 2, 0, 1'000'000,
          "The best individuals, which pass on unchanged and are scored afresh."},
         {"initial.sigma", Kind::real, 1.0F, 0, 1000,
          "Standard deviation of the first genes. Genes with bounds start uniform."},
         {"selection.size", Kind::integer, 8, 1, 1000, "Entrants in the tournament that picks each parent."},
         {"crossover.rate", Kind::real, 1.0F, 0, 1, "Chance that a child takes each gene from either of two parents."},
         {"mutation.rate", Kind::real, 0.05F, 0, 1, "Chance that a gene mutates."},
         {"mutation.sigma", Kind::real, 0.25F, 0, 1000,
          "Standard deviation of a mutation; for a gene with bounds, in half-widths of its range."}},
        check,
        make};
}

}  // namespace shoal
