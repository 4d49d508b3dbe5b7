#include "shoal/study.hpp"

#include <algorithm>
#include <cmath>

#include "api/inner.hpp"
#include "study/report/report.hpp"
#include "study/study.hpp"
#include "study/tables.hpp"

namespace shoal::api {
namespace {

constexpr double watch_seconds = 1;

void fail_if_runs_have(const shoal::Experiment& experiment, const Runs& runs, const fs::path& folder) {
    const auto has_failed = [](const auto& run) { return run->stage() == Run::Stage::failed; };
    const auto first = std::ranges::find_if(runs, has_failed);
    if (first == runs.end()) return;
    fail("{}; {} of {} failed in all, and {} marks them", failure_text(experiment, **first),
         std::ranges::count_if(runs, has_failed), runs.size(), (folder / "runs.csv").string());
}

}  // namespace

Results run(const Experiment& experiment, const fs::path& folder, const Options& options,
            const std::function<void(const Progress&)>& watch) {
    const shoal::Experiment& inner = experiment.inner();
    const HostThreads threads(options);
    (void)study_bytes(inner);
    const std::vector<ChosenDevice> devices = open_devices(options, study_workload(inner));
    Study study(inner, folder);
    const std::size_t noted = study.notes().size();
    pass_on(study.notes(), options);

    // The caller's exception waits until the work has been checkpointed.
    std::exception_ptr interruption;
    const std::function<void()> poll = budget_of(options).poll;
    Metronome metronome(watch_seconds);
    const Study::Ending ending = study.run(devices, options.device_memory, [&](const auto& measure) {
        try {
            poll();
            if (!watch || !metronome.ticks()) return true;
            const shoal::Progress now = measure();
            if (!std::isnan(now.seconds_left)) {
                watch({now.generation, now.generations, now.best, now.agent_steps_per_second, now.seconds_left});
            }
        } catch (...) {
            interruption = std::current_exception();
        }
        return !interruption;
    });
    if (interruption) std::rethrow_exception(interruption);

    write_report({folder, read_manifest(folder), inner});
    pass_on(std::span(study.notes()).subspan(noted), options);
    if (ending == Study::Ending::out_of_time && options.note) {
        options.note(
            "the time limit has passed; the work so far is checkpointed, and the same call goes on from there");
    }
    fail_if_runs_have(inner, study.runs(), folder);
    return Results::load(folder);
}

}  // namespace shoal::api
