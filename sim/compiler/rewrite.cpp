#include "sim/compiler/rewrite.hpp"

#include <algorithm>

namespace shoal::compiler {

Rewrite::Rewrite(const Code& original, const std::vector<Literal>& assumed)
    : original_(original), copies_(static_cast<std::size_t>(original.size()), no_id) {
    for (const Literal& literal : assumed) replace(literal.mask, code.truth(literal.is_on));
}

Id Rewrite::add(const Instruction& instruction) {
    const Op op = instruction.op;
    const bool is_computed = op > Op::input && op < Op::output && op != Op::keep_less && op != Op::keep_more;
    return is_computed ? code.apply(op, instruction.in[0], instruction.in[1], instruction.in[2])
                       : code.value(instruction);
}

Id Rewrite::copy(Id id) {
    const auto copy_of = [&](Id one) -> Id& { return copies_[static_cast<std::size_t>(one)]; };
    for (std::vector<Id> pending = {id}; !pending.empty();) {
        Instruction instruction = original_[pending.back()];
        const auto* const lacking = std::ranges::find_if(
            instruction.in, [&](Id operand) { return operand != no_id && copy_of(operand) == no_id; });
        if (copy_of(pending.back()) != no_id) {
            pending.pop_back();
        } else if (lacking != instruction.in.end()) {
            pending.push_back(*lacking);
        } else {
            for (Id& operand : instruction.in) operand = operand == no_id ? no_id : copy_of(operand);
            copy_of(pending.back()) = add(instruction);
        }
    }
    return copy_of(id);
}

Id Rewrite::all_of(const std::vector<Literal>& literals) {
    Id all = code.truth(true);
    for (const auto& [mask, is_on] : literals) {
        all = code.apply(Op::both, all, is_on ? copy(mask) : code.apply(Op::invert, copy(mask)));
    }
    return all;
}

}  // namespace shoal::compiler
