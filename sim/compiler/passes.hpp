// Splits what one agent does on seeing another into passes, of which only the first, the scan, meets every pair.
// Words in different passes do not depend on each other, and each pass keeps the order, so the bits stay the same.
#pragma once

#include "sim/compiler/pairs.hpp"

namespace shoal::compiler {

struct PassesAllowed {
    /// The scan notes a bit for each pair that passes a cheap test, and costly work is done for those alone.
    bool sifts = false;
    /// The scan keeps only the least distance, and the few pairs among which it fell are looked at again.
    bool seeks = false;
    /// Of finding a sifted pair and loading one word of it again, in rough machine instructions.
    int pick_cost = 1;
};

struct Passes {
    /// NAME_one and NAME_unless_me, which scan; and NAME_sifted and NAME_sought, if they have words.
    Lowered lowered;
    std::vector<std::uint32_t> sifted_words;
    std::vector<std::uint32_t> sought_words;
    int visit_cost = 0;     ///< of a sifted pair; `lowered.cost` is the scan's
    int unsifted_cost = 0;  ///< of a scan that does that work itself
};

/// Nothing if it is best left whole.
std::optional<Passes> split_into_passes(const Function& look, const std::string& name, PassesAllowed allowed);

}  // namespace shoal::compiler
