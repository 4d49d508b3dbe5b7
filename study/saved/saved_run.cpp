#include "study/saved/saved_run.hpp"

#include <algorithm>
#include <cmath>
#include <deque>

#include "core/text.hpp"
#include "sim/genome_file.hpp"
#include "study/verify/difference.hpp"

namespace shoal {
namespace {

constexpr std::size_t worlds_in_a_batch = 1 << 14;

std::vector<Population> by_species(const Setting& setting, const Population& genomes) {
    std::vector<Population> all;
    for (const auto& frozen : setting.genomes) all.push_back(frozen ? *frozen : Population{});
    for (std::size_t n = 0; n < genomes.size(); ++n) all[setting.breeds[n].species] = {genomes[n]};
    return all;
}

void compare_scores(const SavedStudy& study, const SavedRun& run, std::span<const float> means) {
    const std::vector<std::string> names = score_names(*study.experiment.model);
    for (std::size_t breed = 0; breed < run.outcomes.size(); ++breed) {
        for (std::size_t n = 0; n < means.size(); ++n) {
            const double recorded = run.outcomes[breed].scores[n];
            const std::string score = real_text(means[n > 0 ? n : run.setting->breeds[breed].columns.front()]);
            const double value = std::strtod(score.c_str(), nullptr);
            if (recorded == value || (std::isnan(recorded) && std::isnan(value))) continue;
            differ("{}: {} is {}, and {} scores {}", (study.folder / "runs.csv").string(), n > 0 ? names[n] : "heldout",
                   recorded, run.champion_file(study.folder, breed).string(), score);
        }
    }
}

}  // namespace

Champions::Champions(const Setting& setting, std::uint32_t seed, const Population& genomes)
    : setting_(setting), seed_(seed), lineup_(setting.scenario, by_species(setting, genomes)) {}

World Champions::world(std::size_t episode) const {
    return lineup_.world(setting_.scenario, {seed_, Purpose::test_episode, 0, static_cast<std::uint32_t>(episode)});
}

fs::path SavedRun::champion_file(const fs::path& folder, std::size_t breed) const {
    return folder / "champions" / fmt::format("{}-{}.json", first().run, setting->breeds[breed].goal.species);
}

Champions SavedRun::read_champions(const fs::path& folder) const {
    Population genomes;
    for (const Breed& breed : setting->breeds) {
        const std::string file = champion_file(folder, genomes.size()).string();
        const std::vector<float> genes = parse_genome(read_file(file, max_genome_file_bytes), file);
        genomes.push_back(setting->scenario.controllers[breed.species]->genome_from(genes, {file}));
    }
    return {*setting, first().seed, genomes};
}

std::vector<SavedRun> saved_runs(const SavedStudy& study, const std::string& only) {
    std::vector<SavedRun> runs(study.manifest.runs.size());
    for (Group& group : read_scores(study)) {
        std::size_t index = group.setting * group.outcomes.size();
        for (Outcome& outcome : group.outcomes) {
            SavedRun& run = runs[index++];
            run.setting = &study.experiment.settings[group.setting];
            run.outcomes.push_back(std::move(outcome));
            if (run.outcomes.back().status == run.first().status) continue;
            refuse_at({(study.folder / "runs.csv").string()}, "the rows of run {} differ in their status",
                      run.first().run);
        }
    }
    if (only.empty()) return runs;
    std::vector<std::string> ids;
    for (SavedRun& run : runs) {
        if (same_ignoring_case(ids.emplace_back(run.first().run), only)) return {std::move(run)};
    }
    refuse("--run: {} has no run {}; {}", study.folder.string(), quote(only), suggest(only, ids));
}

void check_scores(const SavedStudy& study, std::span<const SavedRun> runs, Programs& programs, Evaluator& evaluator) {
    // Neighbouring runs that share a kernel share launches.
    while (!runs.empty()) {
        const Scenario& scenario = runs.front().setting->scenario;
        std::deque<Champions> batch;
        std::vector<World> worlds;
        for (const SavedRun& run : runs) {
            if (run.setting->scenario.shape != scenario.shape || worlds.size() >= worlds_in_a_batch) break;
            const Champions& champions = batch.emplace_back(run.read_champions(study.folder));
            for (std::size_t episode = 0; episode < champions.episodes(); ++episode)
                worlds.push_back(champions.world(episode));
        }
        const Scores scores = evaluator.evaluate(programs.of(scenario), worlds);
        std::size_t first = 0;
        for (const Champions& champions : batch) {
            std::vector<float> means;
            scores.append_means(std::exchange(first, first + champions.episodes()), champions.episodes(), means);
            compare_scores(study, runs.front(), means);
            runs = runs.subspan(1);
        }
    }
}

}  // namespace shoal
