// Checks a results folder. Each check throws a Difference at the first thing that is not as it should be.
#pragma once

#include "study/devices.hpp"
#include "study/saved/saved_run.hpp"

namespace shoal {

/// Compares every cell and gene of these runs with the checkpoint, which has a checksum. It computes nothing.
/// Returns how many of them the checkpoint has to their end.
std::size_t check_against_checkpoint(const SavedStudy& study, std::span<const SavedRun> runs,
                                     std::vector<std::string>& notes);

/// Evolves these runs again from their seeds, and compares every cell and gene.
/// `watch` is called now and then with the share of the work that is done.
void check_by_evolving(const SavedStudy& study, std::span<const SavedRun> runs, std::span<const ChosenDevice> devices,
                       std::size_t device_memory_bytes, const std::function<void(double)>& watch);

}  // namespace shoal
