#include "study/verify/verify.hpp"

#include <set>

#include "study/scheduler.hpp"
#include "study/study.hpp"
#include "study/verify/difference.hpp"

namespace shoal {

std::size_t check_against_checkpoint(const SavedStudy& study, std::span<const SavedRun> runs,
                                     std::vector<std::string>& notes) {
    std::set<std::string> wanted;
    for (const SavedRun& run : runs) wanted.insert(run.first().run);
    Runs restored = restore_runs(study, notes);
    std::erase_if(restored, [&](const auto& run) { return run->has_work() || !wanted.contains(run->id()); });
    if (!restored.empty()) compare_files(study, restored, "the checkpoint");
    return restored.size();
}

void check_by_evolving(const SavedStudy& study, std::span<const SavedRun> runs, std::span<const ChosenDevice> devices,
                       std::size_t device_memory_bytes, const std::function<void(double)>& watch) {
    if (runs.size() == study.experiment.run_count()) (void)study_bytes(study.experiment);
    Runs fresh;
    std::vector<Run*> to_do;
    double agent_steps = 0;
    for (const SavedRun& run : runs) {
        to_do.push_back(fresh.emplace_back(std::make_unique<Run>(*run.setting, run.first().seed)).get());
        agent_steps += fresh.back()->standing().agent_steps_left;
    }
    Scheduler scheduler(to_do, devices, device_memory_bytes);
    while (!scheduler.wait(1)) watch(std::min(scheduler.agent_steps() / agent_steps, 1.0));
    scheduler.stop();
    if (scheduler.failure()) std::rethrow_exception(scheduler.failure());
    compare_files(study, fresh, "evolving it again");
}

}  // namespace shoal
