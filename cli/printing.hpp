#pragma once

#include <string>
#include <vector>

#include "cli/commands.hpp"

namespace shoal::cli {

/// These choose, and name the choice on standard error.
std::vector<ChosenDevice> open_devices(const Common& common, const Workload& workload);
ChosenDevice open_one_device(const Common& common, const Workload& workload);

/// Returns how many runs have failed.
std::size_t print_failures(const Experiment& experiment, const Runs& runs);

void print_notes(const std::vector<std::string>& notes);

std::string count_text(double count);
std::string counted(std::size_t count, std::string_view noun);
std::string duration_text(double seconds);
std::string rate_text(double agent_steps, double seconds);
std::string bytes_text(std::size_t bytes);

/// Such as "40 settings x 10 seeds = 400 runs".
std::string size_text(const Experiment& experiment);

}  // namespace shoal::cli
