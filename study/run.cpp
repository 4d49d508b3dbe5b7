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
    return std::ranges::none_of(experiment.settings, [](const Setting& one) { return one.breeds.empty(); });
}

double planned_worlds(const Setting& setting) {
    const Settings& values = setting.values;
    std::size_t worlds = worlds_in_a_generation(setting) * values.count("evolution.generations");
    for (const Breed& breed : setting.breeds) {
        const std::size_t groups = (values.count("champion.finalists") - 1) / setting.scenario.seats(breed.species) + 1;
        worlds += groups * values.count("champion.validation_episodes") + values.count("champion.test_episodes");
    }
    return static_cast<double>(worlds);
}

Run::Run(const Setting& setting, std::uint32_t seed, RunRecord record)
    : setting_(setting),
      seed_(seed),
      id_(run_id(setting, seed)),
      most_generations_(setting.values.count("evolution.generations")),
      target_(setting.values.unless_off<float>("evolution.stop.target")),
      patience_(setting.values.unless_off<std::int64_t>("evolution.stop.patience")) {
    for (const Breed& breed : setting.breeds) lineages_.emplace_back(setting, breed, seed);
    if (record.state.arrays.empty()) return;
    try {
        for (Lineage& lineage : lineages_) {
            lineage.restore(record.state.take(lineage.species() + "."));
            Snapshot::require(lineage.generations() == record.generations, "optimiser.generation");
        }
    } catch (const std::runtime_error& error) {
        fail("the checkpoint's record of run {}: {}", id_, error.what());
    }
    for (std::size_t number = 0; number < generations(); ++number) note_progress(number);
}

float Run::best_in(std::size_t generation) const {
    return lineages_.front().generation(generation)[column::best];
}

void Run::note_progress(std::size_t generation) {
    if (is_better(best_in(generation), best_in(best_generation_), setting_.breeds.front().maximises())) {
        best_generation_ = generation;
    }
}

std::string_view Run::ended_by() const {
    const std::size_t done = generations();
    if (done == 0) return "";
    if (target_ && !is_better(*target_, best_in(done - 1), setting_.breeds.front().maximises())) return "target";
    if (patience_ && done - 1 - best_generation_ >= static_cast<std::size_t>(*patience_)) return "patience";
    return done >= most_generations_ ? "generations" : "";
}

/// The stage follows from the record and the settings alone, so a run given more generations simply goes on.
Run::Stage Run::stage() const {
    const bool has_ended = !ended_by().empty();
    for (const Lineage& lineage : lineages_) {
        if (lineage.has_failed() && (has_ended || !lineage.is_validated())) return Stage::failed;
    }
    if (!has_ended) return Stage::evolving;
    if (!std::ranges::all_of(lineages_, &Lineage::is_validated)) return Stage::validating;
    return std::ranges::all_of(lineages_, &Lineage::is_tested) ? Stage::finished : Stage::testing;
}

Purpose Run::purpose() const {
    const Stage now = stage();
    if (now == Stage::evolving) return Purpose::training_episode;
    return now == Stage::validating ? Purpose::validation_episode : Purpose::test_episode;
}

Round& Run::round() {
    if (round_) return *round_;
    const Scenario& scenario = setting_.scenario;
    RandomKey key{seed_, purpose()};
    if (key.purpose == Purpose::training_episode) key.generation = static_cast<std::uint32_t>(generations());
    std::vector<Troupe> troupes(scenario.controllers.size());
    auto lineage = lineages_.begin();
    for (std::size_t species = 0; species < troupes.size(); ++species) {
        if (lineage != lineages_.end() && lineage->breed().species == species) {
            troupes[species] = (lineage++)->troupe(key.purpose);
        } else if (setting_.genomes[species]) {
            troupes[species].opponents = setting_.genomes[species];
        } else if (scenario.controllers[species]) {
            troupes[species].opponents =
                std::make_shared<Population>(1, scenario.controllers[species]->default_genome());
        }
    }
    round_ = std::make_unique<Round>(setting_, std::move(troupes), key);
    return *round_;
}

bool Run::tell(std::size_t first, std::size_t count, const Scores& scores, std::size_t row) {
    if (!round().record(first, count, scores, row)) return false;
    const Purpose was = purpose();
    const std::scoped_lock lock(changing_);
    is_whole_ = false;
    for (Lineage& lineage : lineages_) lineage.tell(was, *round_);
    is_whole_ = true;
    round_.reset();
    note_progress(generations() - 1);
    return true;
}

Run::Standing Run::standing() const {
    const std::scoped_lock lock(changing_);
    if (!is_whole_) return {generations(), NAN};
    Standing standing{generations(), generations() > 0 ? best_in(generations() - 1) : NAN};
    if (stage() == Stage::evolving) {
        const auto done = static_cast<double>(generations() * worlds_in_a_generation(setting_));
        standing.agent_steps_left = (planned_worlds(setting_) - done) * setting_.scenario.agent_steps();
    }
    return standing;
}

bool Run::is_whole() const {
    const std::scoped_lock lock(changing_);
    return is_whole_;
}

RunRecord Run::snapshot() const {
    const std::scoped_lock lock(changing_);
    if (!is_whole_) fail("run {} is half way through a generation, and cannot be saved", id_);
    RunRecord record{static_cast<std::uint32_t>(generations())};
    for (const Lineage& lineage : lineages_) record.state.put(lineage.species() + ".", lineage.save());
    return record;
}

}  // namespace shoal
