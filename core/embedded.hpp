#pragma once

#include <map>
#include <string_view>

namespace shoal {

/// The kernel sources and shipped models, by their path in the repository. cmake/embed.cmake writes it.
const std::map<std::string_view, std::string_view>& embedded_files();

inline std::string_view embedded(std::string_view path) {
    return embedded_files().at(path);
}

}  // namespace shoal
