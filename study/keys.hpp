// The keys of an experiment: which exist for a model, and whether those that a file gives are among them.
#pragma once

#include <set>

#include "study/assignments.hpp"
#include "study/breed.hpp"

namespace shoal {

/// Keys that may differ between settings, apart from those of the model, the controllers and the algorithm.
const std::vector<Option>& run_options();

/// What a species with a controller does in a run, under its `controller_prefix`.
const std::vector<Option>& role_options();

/// Keys that govern the command, and no result.
const std::vector<Option>& control_options();

class Keys {
public:
    /// Refuses a key that could never exist for this model, and a value that its key could never take.
    Keys(const ExperimentText& text, const Model& model);

    /// Every key that needs no optimiser to say whether it exists.
    [[nodiscard]] const std::vector<Option>& general() const { return general_; }
    [[nodiscard]] const std::vector<Option>& of(const Algorithm& algorithm) const { return breeding_.at(&algorithm); }

    /// As it is declared, from lower case.
    [[nodiscard]] const std::string& spelling(const std::string& key) const { return declared_.at(key).option.key; }

    /// What a case or the file gives for a key, if anything. The key then counts as used.
    const Assignment* take(const std::string& key, const Case& one);

    /// The place of that key, or of the first in that section. Nothing if there is none.
    [[nodiscard]] std::optional<Location> place_of(const std::string& key, const Case& one) const;

    /// Refuses a key that no case has taken, saying what it takes effect with.
    void check_all_used() const;

private:
    struct Declared {
        Option option;
        std::set<std::string> conditions = {};  ///< in words; any one will do
        std::set<std::string> algorithms = {};  ///< that have it
    };

    void declare(const std::vector<Option>& options, const std::string& algorithm = "");
    void check_key(const std::string& key, const Assignment& given, bool is_swept);
    void check_axis(const std::string& key, const Assignment& axis);

    const ExperimentText& text_;
    const Model& model_;
    std::vector<Option> general_;
    std::map<const Algorithm*, std::vector<Option>> breeding_;
    std::map<std::string, Declared> declared_;  ///< by lower-case key
    std::map<std::string, Location> unused_;
    bool is_rechosen_ = false;  ///< by the command line, which may so leave some of the file's keys idle
};

}  // namespace shoal
