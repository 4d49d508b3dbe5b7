#pragma once

#include "shoal/experiment.hpp"
#include "shoal/options.hpp"
#include "shoal/results.hpp"

namespace shoal::api {

struct Progress {
    std::size_t generation = 0;  ///< that every run still evolving has reached
    std::size_t generations = 0;
    float best = 0;  ///< over the runs' latest generations
    double agent_steps_per_second = 0;
    double seconds_left = 0;
};

/// Does what `shoal run` does: evolves every run, or goes on from the folder's checkpoint, and writes the report.
/// `watch` is called on your thread about once a second. If runs fail, it throws once the others are saved.
SHOAL_EXPORT Results run(const Experiment& experiment, const std::filesystem::path& folder, const Options& options = {},
                         const std::function<void(const Progress&)>& watch = {});

}  // namespace shoal::api
