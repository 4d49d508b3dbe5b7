#include "shoal/evaluator.hpp"

#include <mutex>

#include "api/inner.hpp"
#include "sim/relay.hpp"
#include "study/round.hpp"

namespace shoal::api {
namespace {

/// The setting, with that species as the only one that evolves.
Setting focused(Setting setting, const std::string& name) {
    if (name.empty() && setting.breeds.size() == 1) return setting;
    const Model& model = *setting.scenario.model;
    const std::size_t species = controlled_species(model, name);
    std::erase_if(setting.breeds, [&](const Breed& breed) { return breed.species != species; });
    if (setting.breeds.empty()) refuse("{} is frozen, by 'evolves: false'", model.species[species].name);
    return setting;
}

RandomKey key_of(const Trial& trial, std::uint32_t usual_seed) {
    RandomKey key{trial.seed.value_or(usual_seed), Purpose::training_episode, trial.generation};
    if (trial.stage == Trial::Stage::training) return key;
    if (trial.generation != 0) refuse("generation: only training has generations");
    key.purpose = trial.stage == Trial::Stage::test ? Purpose::test_episode : Purpose::validation_episode;
    return key;
}

}  // namespace

struct Evaluator::Inner {
    Inner(const Experiment& experiment, const Subject& subject, Options given)
        : options(std::move(given)),
          seed(experiment.seeds().front()),
          setting(focused(experiment.inner().setting(subject.setting), subject.species)),
          chosen(open_one_device(options, evolution_workload({&setting, 1}, 1))),
          program(chosen.programs->of(setting.scenario)),
          relay(*chosen.device, budget_of(options)) {}

    [[nodiscard]] const Breed& breed() const { return setting.breeds.front(); }

    std::vector<Troupe> troupes(std::span<const std::span<const float>> genomes, const Cast& opponents) {
        const std::size_t own = breed().species;
        for (const auto& [name, given] : opponents) {
            if (controlled_species(*setting.scenario.model, name) != own) continue;
            refuse("opponents: {} is the species being scored", breed().goal.species);
        }
        std::vector<Troupe> all;
        for (Population& others : genomes_by_species(setting, opponents)) {
            all.push_back({.opponents = std::make_shared<Population>(std::move(others))});
        }
        Population& candidates = (all[own] = {std::move(spare)}).candidates;
        candidates.resize(genomes.size());
        parallel_for(genomes.size(), breed().problem.form.genes, [&](std::size_t n) {
            std::vector<float>& genes = candidates[n].reals;
            genes.assign(genomes[n].begin(), genomes[n].end());
            candidates[n] =
                setting.scenario.controllers[own]->genome_from(std::move(genes), {fmt::format("genome {}", n)});
        });
        return all;
    }

    Options options;
    std::uint32_t seed;
    Setting setting;
    ChosenDevice chosen;
    const Program& program;
    Relay relay;
    std::mutex turn;
    Population spare;  ///< storage that batches reuse
};

Evaluator::Evaluator(const Experiment& experiment, const Subject& subject, const Options& options) {
    const HostThreads threads(options);
    inner_ = std::make_unique<Inner>(experiment, subject, options);
}

Evaluator::Evaluator(Evaluator&& other) noexcept = default;
Evaluator& Evaluator::operator=(Evaluator&& other) noexcept = default;
Evaluator::~Evaluator() = default;

Scores Evaluator::evaluate(std::span<const Genome> genomes, const Trial& trial) {
    return evaluate(std::vector<std::span<const float>>(genomes.begin(), genomes.end()), trial);
}

Scores Evaluator::evaluate(std::span<const std::span<const float>> genomes, const Trial& trial) {
    Inner& inner = *inner_;
    const RandomKey key = key_of(trial, inner.seed);
    Scores scores{{}, std::vector<std::vector<float>>(1 + inner.setting.scenario.model->metrics.size())};
    if (genomes.empty()) return scores;
    const std::scoped_lock lock(inner.turn);
    const HostThreads threads(inner.options);

    // A round is what a run scores, so teams, opponents and aggregates are those of a study.
    Round round(inner.setting, inner.troupes(genomes, trial.opponents), key);
    const auto lay_out = [&](std::size_t first, std::span<World> worlds) { round.lay_out(first, worlds); };
    round.record(0, round.size(), inner.relay.evaluate(inner.program, round.size(), lay_out), 0);
    const Standings standings = round.standings(inner.breed());
    inner.spare = std::move(round.candidates(inner.breed().species));

    const std::vector<std::size_t>& columns = inner.breed().columns;
    for (std::size_t n = 0; n < genomes.size(); ++n) {
        const std::span<const float> means = standings.means.of(n);
        scores.fitness.push_back(trial.stage == Trial::Stage::test ? means[columns.front()]
                                                                   : standings.outcomes[n * columns.size()]);
        for (std::size_t column = 0; column < means.size(); ++column) scores.means[column].push_back(means[column]);
    }
    return scores;
}

std::size_t Evaluator::genes() const {
    return inner_->breed().problem.form.genes;
}

std::vector<Bounds> Evaluator::bounds() const {
    std::vector<Bounds> all;
    for (const auto [low, high] : inner_->breed().problem.form.bounds) all.push_back({low, high});
    return all;
}

Aim Evaluator::aim() const {
    return inner_->breed().maximises() ? Aim::maximise : Aim::minimise;
}

std::vector<std::string> Evaluator::score_names() const {
    return shoal::score_names(*inner_->setting.scenario.model);
}

std::string Evaluator::device() const {
    return inner_->chosen.device->info().id;
}

}  // namespace shoal::api
