#include "core/text.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <numeric>

namespace shoal {
namespace {

constexpr std::size_t longest_quoted = 60;

char lower_ascii(char c) {
    return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}

std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t j = 0; j < b.size(); ++j) {
            const std::size_t changed = diagonal + (lower_ascii(letter) == lower_ascii(b[j]) ? 0 : 1);
            diagonal = std::exchange(row[j + 1], std::min({changed, row[j] + 1, row[j + 1] + 1}));
        }
    }
    return row.back();
}

std::string_view last_part(std::string_view key) {
    return key.substr(key.rfind('.') + 1);
}

/// A key in the wrong section is as near as a key with two slips in it. The second number breaks ties.
std::pair<std::size_t, std::size_t> key_distance(std::string_view unknown, std::string_view known) {
    unknown = unknown.substr(0, longest_quoted);
    const std::size_t whole = edit_distance(unknown, known);
    return {std::min(whole, 2 + edit_distance(last_part(unknown), last_part(known))), whole};
}

template <class Number>
std::optional<Number> parse(std::string_view text) {
    text = trim(text);
    if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
    Number value{};
    const char* const end = text.data() + text.size();
    const auto [stop, error] = std::from_chars(text.data(), end, value);
    if (error != std::errc() || stop != end || !std::isfinite(value)) return std::nullopt;
    return value;
}

[[noreturn]] void refuse_number(std::string_view text, const Location& where, std::string_view what) {
    if (text.find(',') != std::string_view::npos && parse<double>(replace_all(text, ",", ""))) {
        refuse_at(where, "{}: {} has a comma; write decimals with a point, and no thousands separator", what,
                  quote(text));
    }
    if (parse<double>(text)) refuse_at(where, "{}: {} does not fit a 32-bit float", what, quote(text));
    refuse_at(where, "{}: expected a number, got {}", what, quote(text));
}

}  // namespace

std::string_view trim(std::string_view text) {
    constexpr std::string_view blanks = " \t\n";
    const std::size_t first = text.find_first_not_of(blanks);
    if (first == std::string_view::npos) return {};
    return text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

std::string lower(std::string_view text) {
    std::string result(text);
    std::ranges::transform(result, result.begin(), lower_ascii);
    return result;
}

bool same_ignoring_case(std::string_view a, std::string_view b) {
    return std::ranges::equal(a, b, {}, lower_ascii, lower_ascii);
}

bool all_digits(std::string_view text) {
    return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> parts;
    for (std::size_t at = 0; (at = text.find(separator)) != std::string_view::npos;) {
        parts.push_back(text.substr(0, at));
        text.remove_prefix(at + 1);
    }
    parts.push_back(text);
    return parts;
}

std::string replace_all(std::string_view text, std::string_view from, std::string_view to) {
    std::string result;
    for (std::size_t at = 0; (at = text.find(from)) != std::string_view::npos;) {
        result.append(text.substr(0, at)).append(to);
        text.remove_prefix(at + from.size());
    }
    return result.append(text);
}

std::string clean_text(std::string_view bytes, const std::string& source) {
    if (bytes.find('\0') != std::string_view::npos) {
        refuse_at({source}, "this is not UTF-8 text; save it with the UTF-8 encoding");
    }
    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
    if (bytes.starts_with(byte_order_mark)) bytes.remove_prefix(byte_order_mark.size());
    return replace_all(replace_all(bytes, "\r\n", "\n"), "\r", "\n");
}

std::string quote(std::string_view text) {
    std::string shown(text.substr(0, longest_quoted));
    std::ranges::replace_if(
        shown, [](char c) { return c >= 0 && c < ' '; }, ' ');
    return fmt::format("'{}{}'", shown, text.size() > longest_quoted ? "..." : "");
}

bool is_near(std::string_view unknown, std::string_view known) {
    return key_distance(unknown, known).first <= 1 + last_part(known).size() / 3;
}

std::string suggest(std::string_view unknown, const std::vector<std::string>& known) {
    if (known.empty()) return "there is none to choose from";
    const std::string& nearest =
        *std::ranges::min_element(known, {}, [&](const std::string& name) { return key_distance(unknown, name); });
    constexpr std::size_t most_listed = 12;
    if (is_near(unknown, nearest) || known.size() > most_listed) {
        return fmt::format("did you mean '{}'?", nearest);
    }
    return fmt::format("the choices are {}", fmt::join(known, ", "));
}

std::optional<float> parse_real(std::string_view text) {
    return parse<float>(text);
}

float read_real(std::string_view text, const Location& where, std::string_view what) {
    const std::optional<float> value = parse<float>(text);
    if (!value) refuse_number(text, where, what);
    return *value;
}

std::int64_t read_integer(std::string_view text, const Location& where, std::string_view what) {
    const std::optional<double> value = parse<double>(text);
    if (!value) refuse_number(text, where, what);
    if (*value != std::floor(*value)) refuse_at(where, "{}: expected a whole number, got {}", what, quote(text));
    constexpr double largest_exact = 9007199254740991.0;
    if (std::abs(*value) > largest_exact) refuse_at(where, "{}: {} is too large", what, quote(text));
    return static_cast<std::int64_t>(*value);
}

std::string real_text(float value) {
    if (std::isnan(value)) return "nan";
    // The standard fixes the output of to_chars to the letter, so files agree between machines.
    std::array<char, 32> buffer{};
    return {buffer.data(), std::to_chars(buffer.data(), buffer.data() + buffer.size(), value).ptr};
}

}  // namespace shoal
