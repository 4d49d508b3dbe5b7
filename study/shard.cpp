#include "study/shard.hpp"

#include <array>
#include <optional>

#include "core/environment.hpp"
#include "core/text.hpp"
#include "study/experiment.hpp"

namespace shoal {
namespace {

std::int64_t variable(const char* name, const std::string& otherwise = "") {
    const std::string text = environment(name, otherwise);
    if (text.empty()) refuse("--shard auto: {} is not set", name);
    const std::int64_t value = read_integer(text, {"--shard auto"}, name);
    if (value < 0 || value > INT32_MAX) refuse("--shard auto: {} is {}, which is out of range", name, value);
    return value;
}

Shard checked(std::int64_t index, std::int64_t count) {
    if (count < 1 || count > static_cast<std::int64_t>(max_runs)) {
        refuse("--shard: there can be from 1 to {} shards, and not {}", max_runs, count);
    }
    if (index < 0 || index >= count) {
        refuse("--shard: shards count from 0, so the last of {0} is {1}/{0}, and there is no {2}/{0}", count, count - 1,
               index);
    }
    return {static_cast<std::size_t>(index), static_cast<std::size_t>(count)};
}

std::optional<Shard> place_in_array() {
    if (environment("SLURM_ARRAY_TASK_ID").empty()) return std::nullopt;
    const std::int64_t count = variable("SLURM_ARRAY_TASK_COUNT");
    const std::int64_t first = variable("SLURM_ARRAY_TASK_MIN", "0");
    const std::int64_t step = variable("SLURM_ARRAY_TASK_STEP", "1");
    const std::int64_t last = first + (count - 1) * step;
    if (step == 0 || variable("SLURM_ARRAY_TASK_MAX", std::to_string(last)) != last) {
        refuse("--shard auto: this array's tasks are not evenly spaced; give --shard \"$SLURM_ARRAY_TASK_ID/N\"");
    }
    return checked((variable("SLURM_ARRAY_TASK_ID") - first) / step, count);
}

/// mpirun comes first, since it may itself run under Slurm. A batch script has a SLURM_PROCID but no step.
std::optional<Shard> place_among_tasks() {
    for (const auto& [rank, size] :
         std::array{std::pair{"OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE"}, std::pair{"PMI_RANK", "PMI_SIZE"},
                    std::pair{"SLURM_PROCID", "SLURM_STEP_NUM_TASKS"}}) {
        if (!environment(size).empty()) return checked(variable(rank), variable(size));
    }
    return std::nullopt;
}

}  // namespace

std::filesystem::path Shard::folder_in(const std::filesystem::path& shared) const {
    return shared / fmt::format("{}{}-of-{}", shard_folder_prefix, index, count);
}

Shard read_shard(std::string_view text) {
    if (!same_ignoring_case(trim(text), "auto")) {
        const std::vector<std::string_view> parts = split(text, '/');
        if (parts.size() != 2) refuse("--shard: expected I/N, such as 0/4, or auto; got {}", quote(text));
        return checked(read_integer(trim(parts[0]), {"--shard"}, "I"), read_integer(trim(parts[1]), {"--shard"}, "N"));
    }
    const std::optional<Shard> task = place_in_array();
    const std::optional<Shard> rank = place_among_tasks();
    if (!task && !rank) refuse("--shard auto: this is not a task of a Slurm array, srun or mpirun; give --shard I/N");
    const Shard outer = task.value_or(Shard{});
    const Shard inner = rank.value_or(Shard{});
    return checked(static_cast<std::int64_t>(outer.index * inner.count + inner.index),
                   static_cast<std::int64_t>(outer.count * inner.count));
}

}  // namespace shoal
