#include "sim/language/values.hpp"

#include <algorithm>
#include <climits>

#include "core/text.hpp"
#include "sim/compiler/syntax.hpp"

namespace shoal::language {
namespace {

using yaml::Node;
using Kind = Option::Kind;

constexpr std::size_t longest_name = 48;
constexpr int longest_array = 256;
constexpr std::size_t max_words = 1024;  ///< in one struct

Field read_type(const std::string& name, const Node& node) {
    const std::string text = lower(node.scalar(name));
    const std::size_t bracket = text.ends_with(']') ? text.find('[') : std::string::npos;
    const std::vector<std::string> types = {"float", "int", "vec2", "vec3"};  // in the order of Field::Type
    const auto type = std::ranges::find(types, trim(std::string_view(text).substr(0, bracket)));
    if (type == types.end()) refuse_at(node.where, "{}: unknown type {}; {}", name, quote(text), suggest(text, types));
    Field field{name, static_cast<Field::Type>(type - types.begin())};
    if (bracket != std::string::npos) {
        const auto length = read_integer(text.substr(bracket + 1, text.size() - bracket - 2), node.where, name);
        if (length < 1 || length > longest_array) {
            refuse_at(node.where, "{}: an array holds from 1 to {} values", name, longest_array);
        }
        field.length = static_cast<int>(length);
    }
    return field;
}

/// In place of a bare type, an input may have a range, and an output a default too.
Field read_field(const std::string& name, const Node& node, const std::string& list) {
    if ((list != "inputs" && list != "outputs") || !node.is(Node::Kind::map)) return read_type(name, node);
    if (list == "inputs") node.allow_only({"type", "min", "max"}, name);
    node.allow_only({"type", "min", "max", "default"}, name);
    Field field = node.find("type") != nullptr ? read_type(name, *node.find("type")) : Field{name};
    const auto number = [&](const std::string& key, double min, double max, float otherwise) {
        const Node* const given = node.find(key);
        return given != nullptr
                   ? std::get<float>(read_value({name + "." + key, Kind::real, 0.0F, min, max, ""}, *given))
                   : otherwise;
    };
    const float low = number("min", -1e30, 1e30, -1);
    const float high = number("max", -1e30, 1e30, 1);
    if (low > high) refuse_at(node.where, "{}: min ({}) is above max ({})", name, low, high);
    field.range = {low, high};
    field.fallback = number("default", low, high, 0.5F * (low + high));
    return field;
}

Option read_choice_param(const std::string& name, const Node& node) {
    node.allow_only({"choices", "default", "help"}, name);
    Option option{name, Kind::choice, "", 0, 0, text_of(node, "help")};
    Scope scope{};
    for (const yaml::NodePtr& item : node.find("choices")->list("choices")) {
        option.choices.push_back(scope.claim(item->scalar("choices"), item->where));
    }
    option.fallback = read_value(option, node.require("default", name));
    return option;
}

}  // namespace

const std::string& Scope::claim(const std::string& name, const Location& where) {
    if (!is_identifier(name) || name.size() > longest_name) {
        refuse_at(where, "{} is not a name: use up to {} letters, digits and '_', with a letter first", quote(name),
                  longest_name);
    }
    if (compiler::is_reserved(name)) refuse_at(where, "{} is reserved; choose another name", quote(name));
    if (!taken_.insert(lower(name)).second) refuse_at(where, "the name {} is already in use", quote(name));
    return name;
}

const Node& or_empty(const Node* node) {
    static const Node empty;
    return node != nullptr ? *node : empty;
}

std::string read_choice(const Node& node, const std::string& key, std::vector<std::string> choices) {
    return std::get<std::string>(read_value({key, Kind::choice, "", 0, 0, "", std::move(choices)}, node));
}

std::string text_of(const Node& parent, const std::string& key) {
    const Node& node = or_empty(parent.find(key));
    return node.is(Node::Kind::null) ? "" : node.scalar(key);
}

bool read_flag(const Node& parent, const std::string& key) {
    const Node* node = parent.find(key);
    return node != nullptr && read_choice(*node, key, {"true", "false"}) == "true";
}

Fields read_fields(const Node& parent, const std::string& key, Scope& scope) {
    const Node& node = or_empty(parent.find(key));
    Fields fields;
    std::size_t words = 0;
    const auto add = [&](Field field, const Location& where) {
        scope.claim(field.name, where);
        const std::vector<Word> parts = words_of({field});
        if ((words += parts.size()) > max_words) refuse_at(where, "{}: more than {} numbers", key, max_words);
        for (const Word& part : parts) {
            if (part.column != field.name) scope.claim(part.column, where);
        }
        fields.push_back(std::move(field));
    };
    if (node.is(Node::Kind::list)) {
        for (const yaml::NodePtr& item : node.items) add({item->scalar(key)}, item->where);
    } else {
        for (const yaml::Entry& entry : node.map(key)) add(read_field(entry.key, *entry.value, key), entry.where);
    }
    return fields;
}

Fields read_fields(const Node& parent, const std::string& key) {
    Scope scope{};
    return read_fields(parent, key, scope);
}

Option read_param(const std::string& name, const Node& node) {
    if (name != "steps" && node.find("choices") != nullptr) return read_choice_param(name, node);
    const bool bare = node.is(Node::Kind::scalar);
    if (!bare) node.allow_only({"type", "default", "min", "max", "help", "choices"}, name);
    Option option{name, Kind::real, 0.0F, -Option::unbounded, Option::unbounded, ""};
    const Node* type = node.find("type");
    if (name == "steps" || (type != nullptr && read_choice(*type, name + ".type", {"float", "int"}) == "int")) {
        option = {name, Kind::integer, std::int64_t{0}, INT_MIN, INT_MAX, ""};
    }
    const auto bound = [&](const char* key, double otherwise) {
        const Node* given = node.find(key);
        // Through the text, so that a bound of 0.1 is shown as 0.1.
        return given != nullptr ? std::stod(value_text(read_value(option, *given))) : otherwise;
    };
    option.min = bound("min", option.min);
    option.max = bound("max", option.max);
    option.fallback = read_value(option, bare ? node : node.require("default", name));
    option.help = text_of(node, "help");
    return option;
}

}  // namespace shoal::language
