// episodes.txt: the early and the final champion of a few runs, recorded for the report, which compiles nothing.
#pragma once

#include <functional>

#include "sim/evaluator.hpp"
#include "study/run.hpp"

namespace shoal {

struct Showing {
    std::string run;
    std::size_t generations = 0;
    std::string early = {};  ///< these two are as `episode_json` gives them
    std::string final = {};
};

/// None if there is no file. Refuses one that is damaged.
std::vector<Showing> read_showcase(const fs::path& folder);

/// Records the median run of the best setting, the worst and a few between, unless the folder has just those.
/// It throws Stopped, and writes nothing, once `goes_on` is false.
void record_showcase(const fs::path& folder, const Experiment& experiment, const Runs& runs, Programs& programs,
                     const Budget& budget, const std::function<bool()>& goes_on);

}  // namespace shoal
