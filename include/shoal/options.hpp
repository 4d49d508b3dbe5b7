#pragma once

#include <cstddef>
#include <functional>
#include <string>

#include "shoal/error.hpp"

namespace shoal::api {

/// Writes a line to standard error.
SHOAL_EXPORT void print_note(const std::string& note);

/// Where and how work is done. On exact devices, nothing here changes a result.
struct Options {
    std::string device = "auto";    ///< as `--device` takes it; only `run` shares work among several
    int threads = 0;                ///< of the CPU; 0 takes all
    std::size_t device_memory = 0;  ///< a cap in bytes; 0 takes what suits the device

    /// Hears what you may not expect, such as that a device is not exact.
    std::function<void(const std::string&)> note = print_note;

    /// Called on your thread about ten times a second during work. To abandon the work, throw: the exception reaches
    /// you after a study has checkpointed, and an Evaluator stays usable.
    std::function<void()> poll = {};
};

}  // namespace shoal::api
