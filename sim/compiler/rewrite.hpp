// Copies code that has no branches or loops, so that parts of it can be taken apart and put together anew.
#pragma once

#include <utility>

#include "sim/compiler/code.hpp"

namespace shoal::compiler {

/// That a mask is on, or off.
struct Literal {
    Id mask = no_id;
    bool is_on = true;

    bool operator==(const Literal&) const = default;
    auto operator<=>(const Literal& other) const {
        return std::pair(mask, is_on) <=> std::pair(other.mask, other.is_on);
    }
};

/// Holds only what `copy` is asked for, simplified by what is assumed.
class Rewrite {
public:
    Rewrite(const Code& original, const std::vector<Literal>& assumed);

    /// The original's instruction, with all that it needs.
    Id copy(Id id);
    /// Makes an instruction of `code` stand for one of the original's.
    void replace(Id original, Id own) { copies_[static_cast<std::size_t>(original)] = own; }
    /// Whether all of them hold.
    Id all_of(const std::vector<Literal>& literals);

    Code code;

private:
    Id add(const Instruction& instruction);

    const Code& original_;
    std::vector<Id> copies_;
};

}  // namespace shoal::compiler
