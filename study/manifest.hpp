// manifest.json: what a results folder holds, and how it was computed.
#pragma once

#include "study/checkpoint.hpp"

namespace shoal {

constexpr int results_format_version = 1;
constexpr const char* manifest_name = "manifest.json";

/// One `shoal run` that did work in a folder.
struct Invocation {
    std::string device;
    std::string device_name;
    bool exact = true;
    std::size_t kernels = 0;
    std::size_t launches = 0;
    std::size_t device_bytes = 0;
    double compile_seconds = 0;
    double seconds = 0;         ///< all else, up to and including the CSV files
    double kernel_seconds = 0;  ///< of those, the time with a launch on the device
    double agent_steps = 0;
};

struct Manifest {
    struct RunEntry {
        std::string id;
        std::uint32_t seed = 0;
        std::size_t setting = 0;
        std::size_t generations = 0;  ///< that the CSV files hold
    };

    std::string model_name;
    std::string model_hash;
    int numerics = numerics_version;
    bool complete = false;
    std::vector<std::map<std::string, std::string>> settings;
    std::vector<std::vector<Goal>> goals;  ///< by setting, for each species that evolves
    std::vector<RunEntry> runs;
    std::vector<Invocation> invocations;
};

Manifest parse_manifest(std::string_view text, const std::string& source);
Manifest read_manifest(const std::filesystem::path& results_folder);
std::string manifest_text(const Manifest& manifest);

/// The manifest of an experiment that carries on from `before`, in a folder that holds `records`.
/// Refuses, saying what differs, if that would drop, replace or shorten any run that has results.
Manifest continue_manifest(const Manifest& before, const Records& records, const Experiment& experiment,
                           const std::string& folder);

}  // namespace shoal
