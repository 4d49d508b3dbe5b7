#include "study/results_folder.hpp"

#include <algorithm>

#include "core/parallel.hpp"
#include "study/champions.hpp"
#include "study/tables.hpp"

namespace shoal {
namespace {

constexpr const char* lock_name = ".lock";

/// Makes the folder, unless it holds files of someone else's that Shoal's could replace.
fs::path lock_file_in(const fs::path& folder) {
    std::error_code error;
    fs::create_directories(folder, error);
    if (error) refuse("--out: cannot make the folder {}: {}", folder.string(), error.message());
    if (fs::exists(folder / manifest_name)) return folder / lock_name;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
        const fs::path name = entry.path().filename();
        for (const char* own : {"experiment.yaml", "model", "generations.csv", "runs.csv", "champions", "checkpoint",
                                "pareto.csv", "elites.csv", "report.html", "episodes.txt", "archives"}) {
            if (name != own) continue;
            refuse("{} has its own {} and is not a results folder; give a new folder with --out", folder.string(), own);
        }
    }
    return folder / lock_name;
}

void remove_unfinished_files(const fs::path& folder) {
    for (const char* part : {".", "model", "champions", "archives", "checkpoint"}) {
        std::error_code absent;
        for (const fs::directory_entry& entry : fs::directory_iterator(folder / part, absent)) {
            if (AtomicFile::is_unfinished(entry.path())) fs::remove(entry.path());
        }
    }
}

}  // namespace

ResultsFolder::ResultsFolder(const fs::path& path, const Experiment& experiment, std::vector<std::string>& notes)
    : path_(path), experiment_(experiment), lock_(lock_file_in(path)), checkpoints_(path / "checkpoint") {
    if (!lock_.held())
        refuse("another shoal is writing to {}; wait for it, or give a new folder with --out", path.string());
    const Manifest before = fs::exists(path / manifest_name) ? read_manifest(path) : Manifest{};
    records_ = checkpoints_.read(notes);
    manifest_ = continue_manifest(before, records_, experiment, path.string());
}

Runs ResultsFolder::take_runs() {
    Runs runs(manifest_.runs.size());
    parallel_for(runs.size(), [&](std::size_t n) {
        const Manifest::RunEntry& entry = manifest_.runs[n];
        const auto record = records_.find(entry.id);
        runs[n] = std::make_unique<Run>(experiment_.settings[entry.setting], entry.seed,
                                        record == records_.end() ? RunRecord{} : std::move(record->second));
    });
    records_.clear();
    return runs;
}

void ResultsFolder::write_manifest() const {
    write_file(path_ / manifest_name, manifest_text(manifest_));
}

/// The manifest comes first: it marks the folder as Shoal's, and names every run that a checkpoint may hold.
void ResultsFolder::begin(const Runs& runs) {
    remove_unfinished_files(path_);
    write_manifest();
    fs::create_directories(path_ / "model");
    update_file(path_ / "model" / "model.yaml", experiment_.model->files.description);
    update_file(path_ / "model" / "rules.h", experiment_.model->files.rules);
    for (const auto& set : experiment_.genome_sets) set->copy_into(path_);
    update_file(path_ / "experiment.yaml", experiment_text(experiment_));
    if (!checkpoints_.exist()) checkpoint(runs);  // so that the first with any work in it has one to fall back on
}

void ResultsFolder::write_results(const Runs& runs) {
    // Runs that are being computed again, after a checkpoint was lost, must not shorten the tables meanwhile.
    if (!std::ranges::equal(runs, manifest_.runs, std::greater_equal{}, &Run::generations,
                            &Manifest::RunEntry::generations)) {
        return;
    }
    for (std::size_t n = 0; n < runs.size(); ++n) manifest_.runs[n].generations = runs[n]->generations();
    write_genomes(path_, runs);
    write_tables(path_, experiment_, runs);
    manifest_.complete = std::ranges::none_of(runs, &Run::has_work);
}

}  // namespace shoal
