#include "ga/optimiser.hpp"

#include <algorithm>

#include "core/parallel.hpp"

namespace shoal {

Optimiser::Optimiser(const Settings& settings, Problem problem)
    : problem_(std::move(problem)), size_(settings.count("population")) {}

Population Optimiser::ask() const {
    Population population(size_);
    parallel_for(size_, problem_.form.genes, [&](std::size_t n) { breed(n, population[n]); });
    return population;
}

Ranking Optimiser::tell(Population& population, std::span<const float> outcomes) {
    const std::size_t width = problem_.outcome_size();
    if (population.size() != size_ || outcomes.size() != size_ * width) {
        fail("expected {} genomes with {} numbers each, got {} and {} numbers in all", size_, width, population.size(),
             outcomes.size());
    }
    std::vector<float> fitness(size_);
    for (std::size_t n = 0; n < size_; ++n) {
        const std::span<const float> outcome = outcomes.subspan(n * width, width);
        fitness[n] = std::ranges::all_of(outcome, [](float part) { return std::isfinite(part); }) ? outcome[0] : NAN;
    }
    Ranking ranking(fitness, maximises());
    const Told told{population, outcomes, fitness, ranking};
    leaders_.clear();
    for (std::size_t rank = 0; rank < std::min(ranking.valid, problem_.finalists); ++rank) {
        leaders_.push_back(elite_of(told, ranking.order[rank]));
    }
    if (!leaders_.empty() && (best_.empty() || is_better(leaders_[0].fitness(), best_[0].fitness(), maximises()))) {
        best_ = {leaders_[0]};
    }
    learn(told);
    ++generation_;
    return ranking;
}

std::optional<Elite> Optimiser::best() const {
    return best_.empty() ? std::nullopt : std::optional(best_.front());
}

Population Optimiser::finalists() const {
    Population genomes = favourites();
    for (const Elite& leader : leaders_) {
        if (std::ranges::find(genomes, leader.genome) == genomes.end()) genomes.push_back(leader.genome);
    }
    genomes.resize(std::min(genomes.size(), problem_.finalists));
    return genomes;
}

Snapshot Optimiser::save() const {
    Snapshot state;
    state.put("generation", std::vector{generation_});
    put_elites(state, "leaders", leaders_);
    put_elites(state, "best", best_);
    save_own(state);
    return state;
}

void Optimiser::restore(const Snapshot& state) {
    generation_ = state.get<std::uint32_t>("generation", 1).front();
    leaders_ = get_elites(state, "leaders");
    best_ = get_elites(state, "best");
    restore_own(state);
}

Elite Optimiser::elite_of(const Told& told, std::size_t individual) const {
    const std::span outcome = told.outcomes.subspan(individual * problem_.outcome_size(), problem_.outcome_size());
    return {told.population[individual], {outcome.begin(), outcome.end()}};
}

Elites Optimiser::best_of(const Elites& elites, std::size_t count) const {
    std::vector<float> fitness(elites.size());
    std::ranges::transform(elites, fitness.begin(), &Elite::fitness);
    const Ranking ranking(fitness, maximises());
    Elites best;
    for (std::size_t rank = 0; rank < std::min(count, elites.size()); ++rank)
        best.push_back(elites[ranking.order[rank]]);
    return best;
}

Elites Optimiser::get_elites(const Snapshot& state, const std::string& name) const {
    Population genomes = state.get(name, problem_.form);
    const std::size_t width = problem_.outcome_size();
    const auto outcomes = state.get<float>(name + ".outcomes", genomes.size() * width);
    const auto counts = state.get<std::uint32_t>(name + ".counts", genomes.size() * 2);
    Snapshot::require(std::ranges::all_of(outcomes, [](float part) { return std::isfinite(part); }), name);
    Elites elites;
    for (std::size_t n = 0; n < genomes.size(); ++n) {
        const std::span outcome = std::span(outcomes).subspan(n * width, width);
        elites.push_back({std::move(genomes[n]), {outcome.begin(), outcome.end()}, counts[2 * n], counts[2 * n + 1]});
    }
    return elites;
}

Population genomes_of(const Elites& elites) {
    Population genomes(elites.size());
    std::ranges::transform(elites, genomes.begin(), &Elite::genome);
    return genomes;
}

void put_elites(Snapshot& state, const std::string& name, const Elites& elites) {
    std::vector<float> outcomes;
    std::vector<std::uint32_t> counts;
    for (const Elite& elite : elites) {
        outcomes.insert(outcomes.end(), elite.outcome.begin(), elite.outcome.end());
        counts.insert(counts.end(), {elite.cell, elite.scorings});
    }
    state.put(name, genomes_of(elites));
    state.put(name + ".outcomes", outcomes);
    state.put(name + ".counts", counts);
}

}  // namespace shoal
