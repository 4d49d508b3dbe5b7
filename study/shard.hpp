// One of several processes that split a study's runs between them.
#pragma once

#include <filesystem>
#include <string_view>

namespace shoal {

struct Shard {
    std::size_t index = 0;
    std::size_t count = 1;

    /// Runs are dealt round in the experiment's order, so each shard has some of the cheap settings and some of the
    /// dear.
    [[nodiscard]] bool has(std::size_t run) const { return run % count == index; }

    /// Its own folder inside one that all the shards are given.
    [[nodiscard]] std::filesystem::path folder_in(const std::filesystem::path& shared) const;
};

constexpr std::string_view shard_folder_prefix = "shard-";

/// From "I/N", or from "auto": this process's place in a Slurm array, among the tasks of srun or mpirun, or both.
Shard read_shard(std::string_view text);

}  // namespace shoal
