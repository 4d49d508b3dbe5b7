#include "study/run.hpp"

#include <algorithm>
#include <cmath>

#include "core/hash.hpp"

namespace shoal {
namespace {

constexpr std::size_t id_digits = 12;

}  // namespace

std::string run_id(const Setting& setting, std::uint32_t seed) {
    std::string text = fmt::format("{}\nseed={}\n", setting.scenario.model->hash, seed);
    for (const auto& [key, value] : setting.identity) text += fmt::format("{}={}\n", key, value);
    // The letter keeps a spreadsheet from reading an id such as 1234e5678901 as a number.
    return "r" + hash_hex(text).substr(0, id_digits);
}

bool can_evolve(const Experiment& experiment) {
    return std::ranges::any_of(experiment.model->species, &Species::has_controller) &&
           std::ranges::all_of(experiment.settings,
                               [](const Setting& one) { return one.scenario.genes(one.species()) > 0; });
}

double planned_worlds(const Setting& setting) {
    const auto count = [&](const char* key) { return static_cast<double>(setting.values.integer(key)); };
    const double population = count("evolution.population");
    return population * count("evolution.episodes") * count("evolution.generations") +
           std::min(population, count("champion.finalists")) * count("champion.validation_episodes") +
           count("champion.test_episodes");
}

Run::Run(const Setting& setting, std::uint32_t seed, RunRecord record)
    : setting_(setting),
      model_(*setting.scenario.model),
      seed_(seed),
      id_(run_id(setting, seed)),
      species_(setting.species()),
      objective_(setting.objective()),
      maximise_(setting.maximises()),
      genes_(setting.scenario.genes(species_)),
      columns_(column::metrics + model_.metrics.size()),
      most_generations_(count("evolution.generations")),
      target_(setting.values.unless_off<float>("evolution.stop.target")),
      patience_(setting.values.unless_off<std::int64_t>("evolution.stop.patience")),
      record_(std::move(record)) {
    const std::size_t finalists = record_.finalists.size() / genes_;
    if (record_.history.size() != record_.optimiser.generation * columns_ || record_.finalists.size() % genes_ != 0 ||
        (!record_.validation.empty() && record_.validation.size() != finalists) ||
        (!record_.heldout.empty() && record_.heldout.size() != 1 + model_.metrics.size())) {
        fail("the checkpoint's record of run {} does not fit its settings", id_);
    }
    for (const auto& controller : setting.scenario.controllers) {
        const bool is_fixed = controller && others_.size() != species_;
        others_.push_back(is_fixed ? controller->decode(controller->default_genome(), {}) : std::vector<float>{});
    }
    const Problem problem{genes_, setting.scenario.controllers[species_]->bounds(), maximise_, seed,
                          static_cast<std::uint32_t>(species_)};
    optimiser_ = setting.algorithm().make(setting.values.under("evolution."), problem, std::move(record_.optimiser));
    for (std::size_t number = 0; number < generations(); ++number) note_progress(number);
}

std::size_t Run::count(const std::string& key) const {
    return static_cast<std::size_t>(setting_.values.integer(key));
}

void Run::note_progress(std::size_t number) {
    if (is_better(generation(number)[column::best], generation(best_generation_)[column::best], maximise_)) {
        best_generation_ = number;
    }
}

std::string_view Run::ended_by() const {
    const std::size_t done = generations();
    if (done == 0) return "";
    if (target_ && !is_better(*target_, generation(done - 1)[column::best], maximise_)) return "target";
    if (patience_ && done - 1 - best_generation_ >= static_cast<std::size_t>(*patience_)) return "patience";
    return done >= most_generations_ ? "generations" : "";
}

/// The stage follows from the record and the settings alone, so a run given more generations simply goes on.
Run::Stage Run::stage() const {
    if (generations() > 0 && record_.finalists.empty()) return Stage::failed;
    if (ended_by().empty()) return Stage::evolving;
    if (record_.validation.empty()) return Stage::validating;
    if (!std::isfinite(validation())) return Stage::failed;
    return record_.heldout.empty() ? Stage::testing : Stage::finished;
}

std::size_t Run::champion_index() const {
    return Ranking(record_.validation, maximise_).order.front();
}

std::span<const float> Run::champion() const {
    return std::span(record_.finalists).subspan(champion_index() * genes_, genes_);
}

Run::Trial Run::trial() const {
    const Stage now = stage();
    if (now == Stage::evolving)
        return {Purpose::training_episode, optimiser_->ask().values, count("evolution.episodes")};
    if (now == Stage::validating) {
        return {Purpose::validation_episode, record_.finalists, count("champion.validation_episodes")};
    }
    return {Purpose::test_episode, champion(), count("champion.test_episodes")};
}

void Run::ask(std::vector<World>& worlds) const {
    const auto [purpose, genomes, episodes] = trial();
    World world = make_world(setting_.scenario, {seed_, purpose}, others_);
    if (purpose == Purpose::training_episode) world.episode.generation = static_cast<std::uint32_t>(generations());
    for (std::size_t first = 0; first < genomes.size(); first += genes_) {
        world.genomes.at(species_) = &genomes[first];
        for (world.episode.index = 0; world.episode.index < episodes; ++world.episode.index) worlds.push_back(world);
    }
}

void Run::tell(const Scores& scores, std::size_t first) {
    const auto [purpose, genomes, episodes] = trial();
    std::vector<float> fitness;
    std::vector<float> means;
    for (std::size_t genome = 0; genome < genomes.size() / genes_; ++genome) {
        scores.append_means(first + genome * episodes, episodes, means);
        fitness.push_back(means[genome * scores.columns + objective_]);
    }
    const std::scoped_lock lock(changing_);
    if (purpose == Purpose::training_episode) {
        finish_generation(fitness, means);
    } else if (purpose == Purpose::validation_episode) {
        record_.validation = std::move(fitness);
    } else {
        record_.heldout = std::move(means);
    }
}

void Run::finish_generation(std::span<const float> fitness, std::span<const float> means) {
    const Ranking ranking(fitness, maximise_);
    const std::size_t valid = ranking.valid;
    std::vector<float> row(columns_, NAN);
    row[column::invalid] = static_cast<float>(fitness.size() - valid);
    if (valid > 0) {
        Mean mean;
        for (std::size_t rank = 0; rank < valid; ++rank) mean.add(fitness[ranking.order[rank]]);
        Mean median;
        for (const std::size_t rank : {(valid - 1) / 2, valid / 2}) median.add(fitness[ranking.order[rank]]);
        row[column::best] = fitness[ranking.order.front()];
        row[column::mean] = mean.value();
        row[column::median] = median.value();
        const std::size_t metrics = model_.metrics.size();
        std::ranges::copy(means.subspan(ranking.order.front() * (1 + metrics) + 1, metrics),
                          row.begin() + column::metrics);
    }
    std::vector<float> finalists;
    for (std::size_t rank = 0; rank < std::min(valid, count("champion.finalists")); ++rank) {
        const std::span<const float> genome = optimiser_->ask().of(ranking.order[rank]);
        finalists.insert(finalists.end(), genome.begin(), genome.end());
    }

    // What can fail for want of memory comes first, so that a checkpoint never meets half a generation.
    std::vector<float>& history = record_.history;
    if (history.capacity() < history.size() + columns_) history.reserve(history.size() * 3 / 2 + columns_);
    optimiser_->tell(fitness);
    history.insert(history.end(), row.begin(), row.end());
    record_.finalists = std::move(finalists);
    record_.validation.clear();
    record_.heldout.clear();
    note_progress(generations() - 1);
}

Run::Standing Run::standing() const {
    const std::scoped_lock lock(changing_);
    Standing standing{generations(), generations() > 0 ? generation(generations() - 1)[column::best] : NAN};
    if (stage() == Stage::evolving) {
        const auto done = static_cast<double>(generations() * optimiser_->ask().size() * count("evolution.episodes"));
        standing.agent_steps_left = (planned_worlds(setting_) - done) * setting_.scenario.agent_steps();
    }
    return standing;
}

RunRecord Run::snapshot() const {
    const std::scoped_lock lock(changing_);
    RunRecord copy = record_;
    copy.optimiser = optimiser_->save();
    return copy;
}

}  // namespace shoal
