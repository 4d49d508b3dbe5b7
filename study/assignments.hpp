// An experiment file and its `--set` arguments, as values by dotted key, before anything is known of the model.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/yaml.hpp"

namespace shoal {

struct Assignment {
    std::string key;  ///< as typed
    Location where;
    yaml::NodePtr value;
};

/// By lower-case key.
using Assignments = std::map<std::string, Assignment>;

struct Case {
    std::string name;  ///< empty in a grid
    Location where;
    Assignments changes;
};

class ExperimentText {
public:
    ExperimentText(std::string_view text, const std::string& source, const std::vector<std::string>& sets);

    Location where;
    Assignments base;
    std::vector<std::string> swept;  ///< lower-case keys, in the file's order
    std::vector<Assignment> axes;    ///< of a grid; each value is a list

    [[nodiscard]] bool has_named_cases() const { return !cases_.empty(); }

    /// 1 with no sweep. It saturates, so that it can be checked against a limit before any case is made.
    [[nodiscard]] std::size_t case_count() const;

    /// In a grid, the last key varies fastest.
    [[nodiscard]] Case case_at(std::size_t index) const;

private:
    void read_case(const yaml::Node& node);
    void add_axis(Assignment axis, bool may_replace);
    void set(const std::string& argument);

    std::vector<Case> cases_;
};

}  // namespace shoal
