// manifest.json: what a results folder holds, and how it was computed.
#pragma once

#include "study/checkpoint.hpp"

namespace shoal {

constexpr int results_format_version = 1;
constexpr const char* manifest_name = "manifest.json";

/// What one device did.
struct Contribution {
    std::string device;
    double agent_steps = 0;
    std::string failure = {};  ///< why it left its work to the others, if it did

    bool operator==(const Contribution&) const = default;
};

/// One `shoal run` that did work in a folder, or in one that was merged into it.
struct Invocation {
    std::string device;  ///< with commas between several
    std::string device_name;
    bool exact = true;
    std::size_t kernels = 0;
    std::size_t launches = 0;
    std::size_t device_bytes = 0;
    double compile_seconds = 0;
    double seconds = 0;         ///< all else, up to and including the CSV files
    double kernel_seconds = 0;  ///< of those, the time with a launch on any device
    double agent_steps = 0;
    std::vector<Contribution> contributions = {};

    bool operator==(const Invocation&) const = default;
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

/// For each key whose value differs, such as "params.radius is 0.3 there and 0.25 here".
std::vector<std::string> differences(const std::map<std::string, std::string>& there,
                                     const std::map<std::string, std::string>& here,
                                     std::string_view there_is = "there", std::string_view here_is = "here");

/// Why the experiment has no run with this one's id.
std::string why_missing(const Manifest& before, const Manifest::RunEntry& run, const Experiment& experiment);

/// The manifest of an experiment that carries on from `before`, in a folder that holds `records`.
/// Refuses, saying what differs, if that would drop, replace or shorten any run that has results.
Manifest continue_manifest(const Manifest& before, const Records& records, const Experiment& experiment,
                           const std::string& folder);

}  // namespace shoal
