// Each command prints its results on standard output and all else on standard error, and returns its exit status.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "study/device_choice.hpp"
#include "study/saved/saved_study.hpp"
#include "study/simulation.hpp"

namespace shoal::cli {

constexpr int exit_done = 0;
constexpr int exit_failed = 1;
constexpr int exit_bad_input = 2;

/// These mean the same in every command that takes them.
struct Common {
    std::string experiment;
    std::vector<std::string> sets;
    DeviceRequest device;
};

/// For the commands that compute a results folder's runs again.
struct Saved {
    std::string folder;
    std::string run;  ///< an id, or empty
    Trust trust;
};

struct BenchRequest {
    std::string json;
    double longest_seconds = 0.1;
    std::vector<std::string> cards;  ///< to estimate
    std::vector<std::string> compared;
    std::string chart = "shoal-bench.html";
};

/// `shard_text` is as `--shard` takes it, or nothing.
int run(const Common& common, const std::string& out, const std::optional<std::string>& shard_text);
int check(const Common& common);
int simulate(const Common& common, const SimulationRequest& request);
int report(const std::string& folder);
int replay(const Common& common, const Saved& saved, std::size_t episode, Exports exports);
int verify(const Common& common, const Saved& saved, bool full);
int bench(const Common& common, const BenchRequest& request);
int merge(const Common& common, const Saved& saved, const std::vector<std::string>& given);
int devices(int threads);
int models(const std::string& name);
int create(const std::string& name);

}  // namespace shoal::cli
