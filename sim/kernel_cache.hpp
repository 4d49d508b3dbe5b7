#pragma once

#include <filesystem>
#include <functional>
#include <string>

namespace shoal {

struct CachedKernel {
    std::string binary;
    std::filesystem::path file;  ///< the binary and then its checksum, which a loader of ELF files ignores
    bool was_there = false;
};

/// What `compile` gave for this key, now or in any earlier process of this user's.
/// The key must hold all that the binary depends on: source, options, compiler version and device.
CachedKernel cached_kernel(const std::string& key, const std::function<std::string()>& compile);

}  // namespace shoal
