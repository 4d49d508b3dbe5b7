// Every run of an experiment, from wherever its results folder has got to.
#pragma once

#include <functional>

#include "core/stopwatch.hpp"
#include "study/devices.hpp"
#include "study/results_folder.hpp"
#include "study/shard.hpp"

namespace shoal {

struct Progress {
    std::size_t generation = 0;  ///< that every run still evolving has reached
    std::size_t generations = 0;
    float best = 0;  ///< over the runs' latest generations
    double agent_steps_per_second = 0;
    double seconds_left = 0;  ///< NaN until there is a rate
    std::vector<std::string> failed_devices = {};
};

/// The host memory that a study's populations and histories take. Refuses more than the machine has.
std::size_t study_bytes(const Experiment& experiment, const Shard& shard = {});

class Study {
public:
    enum class Ending { complete, interrupted, out_of_time };

    /// A shard's folder lists every run, and has those of the other shards as unfinished.
    Study(const Experiment& experiment, const fs::path& folder, const Shard& shard = {});

    /// Works until all is done, the time limit passes or `watch` returns false. `watch` is called many times
    /// a second, with a function that sums up the runs. However the work ends, it is checkpointed and written out.
    using Watch = std::function<bool(const std::function<Progress()>& progress)>;
    Ending run(std::span<const ChosenDevice> devices, std::size_t device_memory_bytes, const Watch& watch);

    [[nodiscard]] const Runs& runs() const { return runs_; }
    [[nodiscard]] const std::vector<Run*>& own_runs() const { return own_runs_; }
    [[nodiscard]] const Invocation& invocation() const { return invocation_; }
    [[nodiscard]] const std::vector<std::string>& notes() const { return notes_; }

private:
    [[nodiscard]] Progress progress(double agent_steps_per_second) const;
    void compile(std::span<const ChosenDevice> devices);
    Ending work(std::span<const ChosenDevice> devices, std::size_t device_memory_bytes, const Watch& watch);

    Stopwatch clock_;
    const Experiment& experiment_;
    std::vector<std::string> notes_;
    ResultsFolder folder_;
    Runs runs_;
    std::vector<Run*> own_runs_;  ///< this shard's
    Invocation invocation_;
};

}  // namespace shoal
