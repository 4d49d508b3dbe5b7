// Splits what one agent does on seeing another in two. Terms need nothing that it has seen so far, so the others'
// threads or lanes can work them out at once. What is left takes them in, by ascending id, and is usually short.
#pragma once

#include "sim/compiler/pairs.hpp"

namespace shoal::compiler {

struct Terms {
    Lowered lowered;  ///< NAME_terms and NAME_take_in
    int count = 0;
};

/// Nothing if there are more than `most`. `unsettled` are words that change between `begin` and this gather.
std::optional<Terms> split_into_terms(const Function& look, const std::string& name, int most,
                                      const std::set<std::uint32_t>& unsettled);

}  // namespace shoal::compiler
