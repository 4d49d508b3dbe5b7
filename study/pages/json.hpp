// JSON for the pages.
#pragma once

#include <fmt/format.h>

#include <charconv>
#include <nlohmann/json.hpp>

namespace shoal {

using Json = nlohmann::json;

/// To six significant figures, which is all that a plot needs. JSON has null for what is not finite.
inline double rounded(double value) {
    const std::string text = fmt::format("{:.6g}", value);
    std::from_chars(text.data(), text.data() + text.size(), value);
    return value;
}

/// A byte that is not UTF-8 becomes U+FFFD.
inline std::string json_text(const Json& json) {
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace shoal
