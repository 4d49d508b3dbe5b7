// Joins the folders of a study's shards into the one that a single process would have written.
#pragma once

#include "study/results_folder.hpp"
#include "study/saved/saved_study.hpp"

namespace shoal {

/// Each of `given` is a results folder, or holds shards' folders.
std::vector<fs::path> shard_folders(const std::vector<fs::path>& given);

/// Takes each run from the folder that has got furthest with it, `out` included, and writes `out`. The shards are only
/// read, and may still be at work. Refuses one of another study than `experiment`, before anything is written.
Runs merge_shards(const Experiment& experiment, std::span<const fs::path> shards, const fs::path& out,
                  std::vector<std::string>& notes);

}  // namespace shoal
