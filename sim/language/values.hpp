// The small parts that model.yaml is made of: names, flags, fields and parameters.
#pragma once

#include <set>

#include "sim/model.hpp"

namespace shoal::language {

/// Names that must differ from each other, whatever their letter case. They go into code and CSV headers.
class Scope {
public:
    Scope(std::initializer_list<std::string> taken) : taken_(taken) {}

    /// Refuses a name that is malformed, reserved or taken.
    const std::string& claim(const std::string& name, const Location& where);

private:
    std::set<std::string> taken_;
};

const yaml::Node& or_empty(const yaml::Node* node);
std::string read_choice(const yaml::Node& node, const std::string& key, std::vector<std::string> choices);

// These read `key` of `parent`, which may leave it out.
std::string text_of(const yaml::Node& parent, const std::string& key);
bool read_flag(const yaml::Node& parent, const std::string& key);

/// Either a list of names, all floats, or names with their types.
Fields read_fields(const yaml::Node& parent, const std::string& key, Scope& scope);
Fields read_fields(const yaml::Node& parent, const std::string& key);

Option read_param(const std::string& name, const yaml::Node& node);

}  // namespace shoal::language
