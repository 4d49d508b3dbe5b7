#pragma once

#include "core/files.hpp"
#include "study/manifest.hpp"

namespace shoal {

/// Where the results of an experiment's file go, unless the user says otherwise.
inline fs::path default_folder(const fs::path& experiment) {
    return "results" / experiment.stem();
}

/// A results folder, held by its one writer.
class ResultsFolder {
public:
    /// Refuses a folder that is in use, that is not Shoal's, or whose results this experiment does not continue.
    ResultsFolder(const fs::path& path, const Experiment& experiment, std::vector<std::string>& notes);

    [[nodiscard]] const fs::path& path() const { return path_; }

    /// The experiment's runs, each from where it was left. Call it once.
    Runs take_runs();

    /// The commands that have worked here. Changes are written by `begin` and `end`.
    [[nodiscard]] std::vector<Invocation>& invocations() { return manifest_.invocations; }

    /// Writes what describes the study. Call it before any work.
    void begin(const Runs& runs);

    void checkpoint(const Runs& runs) { checkpoints_.write(runs); }
    void write_results(const Runs& runs);
    void end() const { write_manifest(); }

private:
    void write_manifest() const;

    fs::path path_;
    const Experiment& experiment_;
    FileLock lock_;
    Checkpoints checkpoints_;
    Records records_;
    Manifest manifest_;
};

}  // namespace shoal
