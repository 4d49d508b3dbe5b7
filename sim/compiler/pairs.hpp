// What an agent does on seeing another (sim/glue/gather.h), as code that can be taken apart.
#pragma once

#include <optional>

#include "sim/compiler/lower.hpp"

namespace shoal::compiler {

/// The arguments of such a function. The last is `sh_notes` (sim/glue/world.h), whose words follow.
namespace pair_argument {
constexpr std::uint32_t work = 0;
constexpr std::uint32_t other = 2;
constexpr std::uint32_t offset = 3;
constexpr std::uint32_t notes = 5;
}  // namespace pair_argument

namespace note {
constexpr std::uint32_t bit = 2;
constexpr std::uint32_t bits = 3;
constexpr std::uint32_t least = 4;
constexpr std::uint32_t first_term = 5;
}  // namespace note

struct PairCode {
    Code code;  ///< with no branches
    std::set<std::string> calls;
    bool spares_roots = false;  ///< it compares a square where the rules compare its root
};

/// Nothing if it loops, sends or can fault, or is very long.
std::optional<PairCode> pair_code(const Function& look);

/// For each instruction, whether it may differ from pair to pair, other than through what has been seen.
std::vector<bool> find_varying(const Code& code);

/// Less what is the same for every pair, which compilers do once.
int cost_for_a_pair(const Code& code, int cost_of_a_word);

Id read_note(Code& code, std::uint32_t word, Lane lane);
void write_note(Code& code, std::uint32_t word, Id value);

}  // namespace shoal::compiler
