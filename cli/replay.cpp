#include <algorithm>

#include "cli/printing.hpp"
#include "core/text.hpp"
#include "study/saved/saved_run.hpp"
#include "study/tables.hpp"

namespace shoal::cli {
namespace {

/// The best by held-out score, of those whose first species has the aim of the first run's.
SavedRun choose_run(const SavedStudy& study, const std::string& only) {
    std::vector<SavedRun> runs = saved_runs(study, only);
    const std::string status = runs.front().first().status;
    std::erase_if(runs, [](const SavedRun& run) { return !run.first().has_finished(); });
    if (runs.empty() && !only.empty()) refuse("--run: {} has no champion, and its status is '{}'", only, status);
    if (runs.empty()) refuse("{}: no run has finished, so there is no champion to replay", study.folder.string());
    const Breed& aim = runs.front().setting->breeds.front();
    std::vector<float> scores;
    for (const SavedRun& run : runs) {
        const Breed& own = run.setting->breeds.front();
        const bool is_rival = own.columns.front() == aim.columns.front() && own.maximises() == aim.maximises();
        scores.push_back(is_rival ? static_cast<float>(run.first().scores.front()) : NAN);
    }
    return runs[Ranking(scores, aim.maximises()).order.front()];
}

}  // namespace

int replay(const Common& common, const Saved& saved, std::size_t episode, Exports exports) {
    const SavedStudy study = open_trusted_study(saved.folder, saved.trust);
    const SavedRun run = choose_run(study, saved.run);
    const Outcome& outcome = run.first();
    const Champions champions = run.read_champions(study.folder);
    if (episode >= champions.episodes())
        refuse("--episode: the test episodes go from 0 to {}", champions.episodes() - 1);
    if (!exports.any()) exports.page = study.folder / fmt::format("replay-{}.html", outcome.run);
    exports.check();

    const ChosenDevice chosen = open_one_device(common, episodes_workload({run.setting, 1}, champions.episodes()));
    Programs& programs = *chosen.programs;
    Evaluator evaluator(*chosen.device, {common.device.memory_bytes});
    const Program& program = programs.of(run.setting->scenario);
    Exporter exporter(exports, run.setting->scenario, program.layout);
    const Scores scores = evaluator.observe(program, champions.world(episode), [&](int step, std::span<float> store) {
        exporter.see(step, store);
        return true;
    });
    const std::string which = run_label(study.experiment, *run.setting, outcome.seed);
    exporter.finish(scores.of(0), fmt::format("{}: run {}", study.manifest.model_name, outcome.run),
                    fmt::format("Test episode {} of the champion after generation {} ({}).", episode,
                                outcome.generations - 1, which));

    fmt::print("run: {} ({})\nepisode {}: fitness {}\n", outcome.run, which, episode, real_text(scores.of(0).front()));
    for (const fs::path& path : {exports.page, exports.gif, exports.trajectory}) {
        if (!path.empty()) fmt::print("wrote: {}\n", path.string());
    }
    check_scores(study, {&run, 1}, programs, evaluator);
    for (std::size_t breed = 0; breed < run.outcomes.size(); ++breed) {
        fmt::print("heldout of {}: {}, exactly as recorded\n", run.setting->breeds[breed].goal.species,
                   run.outcomes[breed].scores.front());
    }
    return exit_done;
}

}  // namespace shoal::cli
