// Each command prints its results on standard output and all else on standard error, and returns its exit status.
#pragma once

#include <string>
#include <vector>

#include "study/devices.hpp"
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

int run(const Common& common, const std::string& out);
int check(const Common& common);
int simulate(const Common& common, const SimulationRequest& request);
int devices(int threads);
int models(const std::string& name);
int create(const std::string& name);

}  // namespace shoal::cli
