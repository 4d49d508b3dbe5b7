#include "study/merge.hpp"

#include <algorithm>

#include "cli/printing.hpp"
#include "study/replay/showcase.hpp"
#include "study/report/report.hpp"
#include "study/tables.hpp"

namespace shoal::cli {
namespace {

constexpr std::size_t most_missing_listed = 100;

std::size_t print_missing(const Experiment& experiment, const Runs& runs) {
    std::size_t missing = 0;
    for (const auto& run : runs) {
        if (!run->has_work() || ++missing > most_missing_listed) continue;
        fmt::print(
            stderr, "missing: run {} ({}), {}\n", run->id(), run_label(experiment, run->setting(), run->seed()),
            run->generations() == 0 ? "not begun" : "stopped after " + counted(run->generations(), "generation"));
    }
    if (missing > most_missing_listed)
        fmt::print(stderr, "... and {} more, which runs.csv marks\n", missing - most_missing_listed);
    return missing;
}

/// The report's episodes need the model compiled, and the results do not: what stops this is only a note.
void record_episodes(const Common& common, const fs::path& out, const Trust& trust) {
    try {
        const SavedStudy study = open_trusted_study(out, trust);
        std::vector<std::string> notes;
        const Runs runs = restore_runs(study, notes);
        const ChosenDevice chosen = open_one_device(common, episodes_workload({&runs.front()->setting(), 1}, 1));
        record_showcase(out, study.experiment, runs, *chosen.programs, {common.device.memory_bytes},
                        [] { return true; });
    } catch (const std::runtime_error& error) {
        print_notes({fmt::format("no episodes were recorded for the report: {}", error.what())});
    }
}

}  // namespace

int merge(const Common& common, const Saved& saved, const std::vector<std::string>& given) {
    const std::vector<fs::path> shards = shard_folders({given.begin(), given.end()});
    SavedStudy first = open_study(shards.front());
    Experiment& experiment = first.experiment;
    experiment.model_name = first.manifest.model_name;
    std::vector<std::string> notes;
    const Runs runs = merge_shards(experiment, shards, saved.folder, notes);
    print_notes(notes);
    const std::size_t missing = print_missing(experiment, runs);
    if (missing == 0) record_episodes(common, saved.folder, saved.trust);
    fmt::print("merged: {} of {}, from {}\n", runs.size() - missing, counted(runs.size(), "run"),
               counted(shards.size(), "folder"));
    fmt::print("results: {}\nreport: {}\n", saved.folder, write_report(open_study(saved.folder)).string());
    const std::size_t failed = print_failures(experiment, runs);
    if (missing > 0) {
        fmt::print(stderr, "shoal: {} missing. Run the shards again and repeat this, or give `shoal run` --out {}\n",
                   counted(missing, "run"), saved.folder);
    }
    return missing + failed > 0 ? exit_failed : exit_done;
}

}  // namespace shoal::cli
