#include "study/merge.hpp"

#include <algorithm>
#include <set>

#include "study/shard.hpp"

namespace shoal {
namespace {

using Places = std::map<std::string, std::size_t>;

Manifest checked_manifest(const fs::path& shard, const Experiment& experiment, const Places& places) {
    Manifest manifest = read_manifest(shard);
    if (manifest.numerics != numerics_version) {
        refuse("{}: its numerics version is {}, and this release's is {}", shard.string(), manifest.numerics,
               numerics_version);
    }
    for (const Manifest::RunEntry& run : manifest.runs) {
        if (places.contains(run.id)) continue;
        refuse("{} is of another study than the first folder: {}", shard.string(),
               why_missing(manifest, run, experiment));
    }
    return manifest;
}

std::unique_ptr<Run> restore(const fs::path& shard, const Run& like, RunRecord record) {
    const std::size_t most = like.setting().values.count("evolution.generations");
    if (record.generations > most) {
        refuse("{} has {} generations of run {}, and the first folder's experiment has {}; name that one first",
               shard.string(), record.generations, like.id(), most);
    }
    return std::make_unique<Run>(like.setting(), like.seed(), std::move(record));
}

bool is_behind(const Run& run, const Run& other) {
    return std::pair(run.generations(), run.stage()) < std::pair(other.generations(), other.stage());
}

}  // namespace

std::vector<fs::path> shard_folders(const std::vector<fs::path>& given) {
    std::vector<fs::path> folders;
    for (const fs::path& folder : given) {
        std::set<fs::path> found;
        std::error_code absent;
        for (const fs::directory_entry& entry : fs::directory_iterator(folder, absent)) {
            const bool is_shard = entry.path().filename().string().starts_with(shard_folder_prefix);
            if (is_shard && fs::exists(entry.path() / manifest_name)) found.insert(entry.path());
        }
        folders.insert(folders.end(), found.begin(), found.end());
        if (fs::exists(folder / manifest_name)) {
            folders.push_back(folder);
        } else if (found.empty()) {
            refuse("{} is not a results folder, and holds no shard's", folder.string());
        }
    }
    return folders;
}

Runs merge_shards(const Experiment& experiment, std::span<const fs::path> shards, const fs::path& out,
                  std::vector<std::string>& notes) {
    Places places;
    for (const Setting& setting : experiment.settings) {
        for (const std::uint32_t seed : experiment.seeds) places.emplace(run_id(setting, seed), places.size());
    }
    std::vector<Invocation> invocations;
    for (const fs::path& shard : shards) {
        const Manifest manifest = checked_manifest(shard, experiment, places);
        invocations.insert(invocations.end(), manifest.invocations.begin(), manifest.invocations.end());
    }

    ResultsFolder folder(out, experiment, notes);
    Runs runs = folder.take_runs();
    for (const fs::path& shard : shards) {
        for (auto& [id, record] : Checkpoints(shard / "checkpoint").read(notes)) {
            if (!places.contains(id))
                refuse("{}: its checkpoint has run {}, and its manifest does not", shard.string(), id);
            std::unique_ptr<Run>& run = runs[places.at(id)];
            std::unique_ptr<Run> theirs = restore(shard, *run, std::move(record));
            if (is_behind(*run, *theirs)) run = std::move(theirs);
        }
    }
    for (const Invocation& invocation : invocations) {
        if (std::ranges::count(folder.invocations(), invocation) == 0) folder.invocations().push_back(invocation);
    }
    folder.begin(runs);
    folder.checkpoint(runs);
    folder.write_results(runs);
    folder.end();
    return runs;
}

}  // namespace shoal
