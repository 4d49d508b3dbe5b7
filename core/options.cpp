#include "core/options.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "core/text.hpp"

namespace shoal {
namespace {

using Kind = Option::Kind;
using NodeKind = yaml::Node::Kind;

constexpr std::size_t longest_list = 16;

/// Bounds on a real number are rounded as the number was, so that 0.1 lies within a bound of 0.1.
template <class Number>
Number in_range(const Option& option, const yaml::Node& node, Number value) {
    using Common = std::conditional_t<std::is_same_v<Number, float>, float, double>;
    const auto common = static_cast<Common>(value);
    if (common < static_cast<Common>(option.min) || common > static_cast<Common>(option.max)) {
        refuse_at(node.where, "{}: {} is out of range; expected {}", option.key, quote(node.text),
                  allowed_text(option));
    }
    return value;
}

std::int64_t integer_of(const Option& option, const yaml::Node& node) {
    return in_range(option, node, read_integer(node.scalar(option.key), node.where, option.key));
}

float seconds_of(const Option& option, const yaml::Node& node) {
    constexpr std::array<std::pair<std::string_view, float>, 5> units{
        {{"s", 1}, {"min", 60}, {"m", 60}, {"h", 3600}, {"d", 86400}}};
    const std::string text = lower(trim(node.scalar(option.key)));
    for (const auto& [unit, seconds] : units) {
        if (!text.ends_with(unit)) continue;
        if (const auto number = parse_real(text.substr(0, text.size() - unit.size()))) return *number * seconds;
    }
    if (const auto number = parse_real(text)) return *number;
    refuse_at(node.where, "{}: expected {}, got {}", option.key, allowed_text(option), quote(text));
}

std::string choice_of(const Option& option, const yaml::Node& node) {
    const std::string& text = node.scalar(option.key);
    for (const std::string& choice : option.choices) {
        if (same_ignoring_case(choice, text)) return choice;
    }
    refuse_at(node.where, "{}: unknown value {}; {}", option.key, quote(text), suggest(text, option.choices));
}

Integers integers_of(const Option& option, const yaml::Node& node) {
    if (!node.is(NodeKind::list)) return {integer_of(option, node)};
    if (node.items.size() > longest_list) refuse_at(node.where, "{}: at most {} items", option.key, longest_list);
    Integers values;
    for (const yaml::NodePtr& item : node.items) values.push_back(integer_of(option, *item));
    return values;
}

std::string range_text(const Option& option) {
    if (option.max == Option::unbounded) {
        return option.min == -Option::unbounded ? "" : fmt::format(" of at least {}", option.min);
    }
    if (option.min == -Option::unbounded) return fmt::format(" of at most {}", option.max);
    return fmt::format(" from {} to {}", option.min, option.max);
}

}  // namespace

Value read_value(const Option& option, const yaml::Node& node) {
    if (std::holds_alternative<Off>(option.fallback) &&
        (node.is(NodeKind::null) || same_ignoring_case(node.text, "off"))) {
        return Off{};
    }
    switch (option.kind) {
        case Kind::integer: return integer_of(option, node);
        case Kind::real:  // adding zero makes -0 and 0 one setting
            return in_range(option, node, read_real(node.scalar(option.key), node.where, option.key) + 0.0F);
        case Kind::seconds: return in_range(option, node, seconds_of(option, node));
        case Kind::choice: return choice_of(option, node);
        case Kind::path: return node.scalar(option.key);
        case Kind::integers: break;
    }
    return integers_of(option, node);
}

std::string value_text(const Value& value) {
    if (const auto* integer = std::get_if<std::int64_t>(&value)) return std::to_string(*integer);
    if (const auto* real = std::get_if<float>(&value)) return real_text(*real);
    if (const auto* text = std::get_if<std::string>(&value)) return *text;
    if (const auto* list = std::get_if<Integers>(&value)) return fmt::format("[{}]", fmt::join(*list, ", "));
    return "off";
}

std::string allowed_text(const Option& option) {
    switch (option.kind) {
        case Kind::integer: return "a whole number" + range_text(option);
        case Kind::real: return "a number" + range_text(option);
        case Kind::seconds: return "a time such as 90s, 30m, 8h or 2d";
        case Kind::choice: return fmt::format("{}", fmt::join(option.choices, " or "));
        case Kind::path: return "a path";
        case Kind::integers: break;
    }
    return fmt::format("a list of up to {} whole numbers{}", longest_list, range_text(option));
}

std::vector<Option> prefixed(std::string_view prefix, std::vector<Option> options) {
    for (Option& option : options) {
        option.key.insert(0, prefix);
        if (!option.when.key.empty()) option.when.key.insert(0, prefix);
    }
    return options;
}

Option only_if(const std::string& key, std::vector<std::string> values, Option option) {
    option.when = {key, std::move(values)};
    return option;
}

Settings Settings::defaults(const std::vector<Option>& options) {
    Settings settings;
    settings.fill(options);
    return settings;
}

void Settings::fill(const std::vector<Option>& options) {
    for (const Option& option : options) {
        if (meets(option.when)) values.try_emplace(option.key, option.fallback);
    }
}

bool Settings::meets(const Option::Condition& condition) const {
    if (condition.key.empty()) return true;
    const auto found = values.find(condition.key);
    return found != values.end() && std::ranges::count(condition.values, value_text(found->second)) > 0;
}

Settings Settings::under(std::string_view prefix) const {
    Settings part;
    for (auto at = values.lower_bound(prefix); at != values.end() && at->first.starts_with(prefix); ++at) {
        part.values[at->first.substr(prefix.size())] = at->second;
    }
    return part;
}

}  // namespace shoal
