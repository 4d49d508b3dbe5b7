#include "sim/compiler/terms.hpp"

#include <algorithm>

#include "sim/compiler/rewrite.hpp"

namespace shoal::compiler {
namespace {

/// The values that differ by pair and need no word that changes, where they meet one that does.
/// What is only loaded is no term, since it can be loaded again.
std::set<Id> find_terms(const Code& code, const std::set<std::uint32_t>& changing) {
    const std::vector<bool> varying = find_varying(code);
    std::vector<bool> waits;
    const auto must_wait = [&](Id id) { return id != no_id && waits[static_cast<std::size_t>(id)]; };
    std::set<Id> terms;
    for (Id id = 0; id < code.size(); ++id) {
        const Instruction& one = code[id];
        const bool is_old =
            one.op == Op::input && one.argument == pair_argument::work && changing.contains(one.immediate);
        waits.push_back(is_old || one.op == Op::output || std::ranges::any_of(one.in, must_wait));
        for (const Id operand : one.in) {
            if (!waits.back() || operand == no_id || must_wait(operand) || !varying[static_cast<std::size_t>(operand)])
                continue;
            if (code[code[operand].op == Op::to_bits ? code[operand].in[0] : operand].op != Op::input)
                terms.insert(operand);
        }
    }
    return terms;
}

}  // namespace

std::optional<Terms> split_into_terms(const Function& look, const std::string& name, int most,
                                      const std::set<std::uint32_t>& unsettled) {
    const std::optional<PairCode> pair = pair_code(look);
    if (!pair) return std::nullopt;
    const Code& code = pair->code;
    std::vector<std::uint32_t> changed = changed_words(code);
    std::set<std::uint32_t> changing = unsettled;
    changing.insert(changed.begin(), changed.end());
    const std::set<Id> terms = find_terms(code, changing);
    if (std::ssize(terms) > most) return std::nullopt;

    Rewrite first(code, {});
    Rewrite second(code, {});
    std::uint32_t word = note::first_term;
    for (const Id term : terms) {
        write_note(first.code, word, first.copy(term));
        second.replace(term, read_note(second.code, word++, code[term].lane));
    }
    for (Id id = 0; id < code.size(); ++id) {
        if (code[id].op == Op::output) second.copy(id);
    }
    return Terms{
        {print_function(name + "_terms", look, first.code) + print_function(name + "_take_in", look, second.code),
         pair->calls, std::move(changed)},
        static_cast<int>(terms.size())};
}

}  // namespace shoal::compiler
