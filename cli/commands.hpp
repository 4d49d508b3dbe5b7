// Each command prints its results on standard output and all else on standard error, and returns its exit status.
#pragma once

#include <string>
#include <vector>

#include "study/devices.hpp"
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
    std::string device = "auto";
    int threads = 0;
    std::size_t device_memory_bytes = 0;
};

/// For the commands that compute a results folder's runs again.
struct Saved {
    std::string folder;
    std::string run;  ///< an id, or empty
    Trust trust;
};

int run(const Common& common, const std::string& out);
int check(const Common& common);
int simulate(const Common& common, const SimulationRequest& request);
int report(const std::string& folder);
int replay(const Common& common, const Saved& saved, std::size_t episode, Exports exports);
int verify(const Common& common, const Saved& saved, bool full);
int devices(int threads);
int models(const std::string& name);
int create(const std::string& name);

}  // namespace shoal::cli
