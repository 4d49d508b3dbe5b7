// An option is declared once; its validation, default and reference entry come from the declaration.
#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "core/yaml.hpp"

namespace shoal {

using Off = std::monostate;
using Integers = std::vector<std::int64_t>;
using Value = std::variant<Off, std::int64_t, float, std::string, Integers>;

struct Option {
    enum class Kind { integer, real, seconds, choice, integers, path };
    static constexpr double unbounded = std::numeric_limits<double>::infinity();

    std::string key;
    Kind kind = Kind::real;
    Value fallback;  ///< the default; only an option that is off by default can be set to `off`
    double min = -unbounded;
    double max = unbounded;
    std::string help;
    std::vector<std::string> choices = {};

    /// The option exists only where an earlier key has one of these values. With no key, it always does.
    struct Condition {
        std::string key;
        std::vector<std::string> values;
    } when = {};
};

/// The option, on that condition.
Option only_if(const std::string& key, std::vector<std::string> values, Option option);

/// Refuses a value of the wrong kind or out of range, naming its line, its key and what is allowed.
Value read_value(const Option& option, const yaml::Node& node);

/// The canonical spelling, which is valid YAML and reads back to the same value.
std::string value_text(const Value& value);

/// What the option accepts, in words.
std::string allowed_text(const Option& option);

/// The options with `prefix` before each key.
std::vector<Option> prefixed(std::string_view prefix, std::vector<Option> options);

/// Validated values by dotted key.
struct Settings {
    std::map<std::string, Value, std::less<>> values;

    static Settings defaults(const std::vector<Option>& options);

    /// Gives its default to each option that exists here and has no value.
    void fill(const std::vector<Option>& options);
    [[nodiscard]] bool meets(const Option::Condition& condition) const;

    template <class T>
    [[nodiscard]] const T& get(const std::string& key) const {
        return std::get<T>(values.at(key));
    }
    [[nodiscard]] int integer(const std::string& key) const { return static_cast<int>(get<std::int64_t>(key)); }
    [[nodiscard]] std::size_t count(const std::string& key) const { return static_cast<std::size_t>(integer(key)); }
    [[nodiscard]] float real(const std::string& key) const { return get<float>(key); }
    [[nodiscard]] const std::string& text(const std::string& key) const { return get<std::string>(key); }
    [[nodiscard]] bool is(const std::string& key, const std::string& value) const { return meets({key, {value}}); }

    template <class T>
    [[nodiscard]] std::optional<T> unless_off(const std::string& key) const {
        return std::holds_alternative<Off>(values.at(key)) ? std::nullopt : std::optional(get<T>(key));
    }

    /// The values whose keys start with `prefix`, less that prefix.
    [[nodiscard]] Settings under(std::string_view prefix) const;
};

}  // namespace shoal
