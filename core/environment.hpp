#pragma once

#include <unistd.h>

#include <cstdlib>
#include <string>

namespace shoal {

/// An environment variable, or `otherwise` if it is unset or empty.
inline std::string environment(const char* name, const std::string& otherwise = "") {
    const char* const value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): none is set once work begins
    return value != nullptr && *value != '\0' ? value : otherwise;
}

inline std::size_t host_memory_bytes() {
    return static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES)) * static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
}

}  // namespace shoal
