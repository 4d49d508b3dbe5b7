#include "study/verify/verify.hpp"

#include "cli/printing.hpp"
#include "study/verify/difference.hpp"

namespace shoal::cli {
namespace {

/// The runs that have come to an end.
std::vector<SavedRun> runs_to_check(const SavedStudy& study, const std::string& only) {
    std::vector<SavedRun> runs = saved_runs(study, only);
    const std::size_t unfinished = std::erase_if(runs, [](const SavedRun& run) { return !run.first().has_ended(); });
    if (unfinished > 0 && study.manifest.complete) {
        differ("{}: it has unfinished runs, and manifest.json has none", (study.folder / "runs.csv").string());
    }
    if (runs.empty()) refuse("{}: there is no finished run to verify yet", study.folder.string());
    if (unfinished > 0) fmt::print("not checked: {}\n", counted(unfinished, "unfinished run"));
    return runs;
}

}  // namespace

int verify(const Common& common, const Saved& saved, bool full) {
    const SavedStudy study = open_trusted_study(saved.folder, saved.trust);
    std::vector<SavedRun> runs = runs_to_check(study, saved.run);
    const Experiment& experiment = study.experiment;
    // The work is this much smaller than the study's if only some runs are checked.
    const std::size_t parts = experiment.run_count() / runs.size();
    if (full) {
        const std::vector<ChosenDevice> devices = open_devices(common, study_workload(experiment, parts));
        const std::string& device = devices.front().device->info().id;
        int tenths = 0;
        check_by_evolving(study, runs, devices, common.device.memory_bytes, [&](double share) {
            const auto now = static_cast<int>(share * 10);
            if (std::exchange(tenths, now) < now) fmt::print(stderr, "{}0% evolved\n", now);
        });
        fmt::print("verified: evolving {} again on {} gives every cell and gene\n", counted(runs.size(), "run"),
                   devices.size() > 1 ? "those devices" : device);
        return exit_done;
    }

    const std::size_t episodes = runs.front().setting->values.count("champion.test_episodes") * experiment.seeds.size();
    const ChosenDevice chosen = open_one_device(common, episodes_workload(experiment.settings, episodes / parts + 1));
    std::vector<std::string> notes;
    const std::size_t held = check_against_checkpoint(study, runs, notes);
    print_notes(notes);
    if (held > 0) fmt::print("verified: the checkpoint gives every cell and gene of {}\n", counted(held, "run"));
    if (held < runs.size()) {
        fmt::print("not checked: the histories of {} that no checkpoint holds; --full checks them\n",
                   counted(runs.size() - held, "run"));
    }
    std::erase_if(runs, [](const SavedRun& run) { return !run.first().has_finished(); });
    Evaluator evaluator(*chosen.device, {common.device.memory_bytes});
    check_scores(study, runs, *chosen.programs, evaluator);
    fmt::print("verified: the champions of {} score on {} exactly what runs.csv has\n", counted(runs.size(), "run"),
               chosen.device->info().id);
    return exit_done;
}

}  // namespace shoal::cli
