// What a function does to the words of its first argument: which of them depend on each other, and when they change.
#pragma once

#include <optional>

#include "sim/compiler/rewrite.hpp"

namespace shoal::compiler {

/// Literals that must all hold, in ascending order.
using Condition = std::vector<Literal>;

/// Words whose new values depend on no other word that changes.
struct Group {
    std::vector<Id> outputs;
    /// Unless this holds, none of them changes. It depends on no word that does.
    Condition gate;
    /// If the group is a search for the least of some distance, and what came with it: that distance.
    /// The group then changes exactly when the gate holds and the distance is less than any before.
    Id distance = no_id;
};

/// Of code with no branches, loops or sends, in which no value is computed twice.
std::vector<Group> find_groups(const Code& code);

}  // namespace shoal::compiler
