// Turns a function of the rule language into one flat function of the kernel dialect.
#pragma once

#include <cstdint>
#include <set>
#include <string>

#include "sim/compiler/code.hpp"
#include "sim/compiler/syntax.hpp"

namespace shoal::compiler {

/// What can go wrong while rules run. The store's first word keeps the highest `line * fault_kinds + fault`.
enum class Fault : std::uint32_t { none, index, division, endless_loop, requirement };
constexpr std::uint32_t fault_kinds = 8;
constexpr std::uint32_t most_loop_turns = 1'000'000;

/// The user's line, and what happened there.
std::pair<int, std::string> describe_fault(std::uint32_t code);

struct Lowered {
    /// `void name(team, sh_real* a0, ...)`: each of the function's pointers becomes an array of its words.
    std::string source;
    std::set<std::string> calls = {};               ///< every function inlined into it
    std::vector<std::uint32_t> changed_words = {};  ///< of the first argument
    bool can_fault = false;
    int cost = 0;  ///< roughly, in machine instructions
};

/// In rough machine instructions: less work than this costs less under a mask than behind a branch.
constexpr int usually_worth_skipping = 24;

/// `worth_skipping` changes no result.
Lowered lower(const Function& function, int worth_skipping, const std::string& name);

/// As `Lowered::source` has it, with the parameters of `like`.
std::string print_function(const std::string& name, const Function& like, const Code& code);

/// Refuses a function or a constant that has a mistake in it, whether or not anything uses it.
void check_function(const Function& function);
void check_constant(const Node& value, const std::string& source);

std::int32_t constant_integer(const Node& expression, const std::string& source);

bool is_intrinsic(const std::string& name);

}  // namespace shoal::compiler
