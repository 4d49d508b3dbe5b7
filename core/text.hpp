#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/error.hpp"

namespace shoal {

std::string_view trim(std::string_view text);
std::string lower(std::string_view text);
bool same_ignoring_case(std::string_view a, std::string_view b);
bool all_digits(std::string_view text);
std::vector<std::string_view> split(std::string_view text, char separator);
std::string replace_all(std::string_view text, std::string_view from, std::string_view to);

/// Text as an editor saved it, less its byte-order mark and with every line ending in LF.
std::string clean_text(std::string_view bytes, const std::string& source);

/// The user's text in quotes, cut to a length that suits a message.
std::string quote(std::string_view text);

/// Whether a name could be a slip for a known one.
bool is_near(std::string_view unknown, std::string_view known);

template <class Named>
std::vector<std::string> names_of(const std::vector<Named>& things) {
    std::vector<std::string> names;
    names.reserve(things.size());
    for (const Named& thing : things) names.push_back(thing.name);
    return names;
}

/// The end of a message about an unknown name: the nearest known one, or else the choices.
std::string suggest(std::string_view unknown, const std::vector<std::string>& known);

/// The nearest float to a decimal number, if the text is one and it is finite.
std::optional<float> parse_real(std::string_view text);

/// These refuse anything but a number, naming `what` was being read and the cause.
float read_real(std::string_view text, const Location& where, std::string_view what);
std::int64_t read_integer(std::string_view text, const Location& where, std::string_view what);

/// The shortest text that reads back to the same bits. Every NaN is "nan": its bits differ by device.
std::string real_text(float value);

}  // namespace shoal
