#include "sim/compiler/pairs.hpp"

#include <algorithm>
#include <climits>

#include "sim/compiler/rewrite.hpp"
#include "sim/compiler/tracer.hpp"

namespace shoal::compiler {

std::optional<PairCode> pair_code(const Function& look) {
    constexpr Id longest = 2000;
    Tracer tracer(look.where, INT_MAX);
    tracer.run(look);
    const Code& traced = tracer.code();
    const std::vector<bool> live = find_live(traced);
    std::vector<Id> used;
    for (Id id = 0; id < traced.size(); ++id) {
        const Op op = traced[id].op;
        if (!live[static_cast<std::size_t>(id)] || op == Op::plain) continue;
        if (op == Op::loop || op == Op::send_sum || op == Op::send_highest) return std::nullopt;
        used.push_back(id);
    }
    if (std::ssize(used) > longest) return std::nullopt;
    Rewrite flat(traced, {});
    for (const Id id : used) flat.copy(id);  // in the order written, which puts outer tests first
    return PairCode{std::move(flat.code), tracer.calls()};
}

std::vector<bool> find_varying(const Code& code) {
    std::vector<bool> varying;
    const auto varies = [&](Id id) { return id != no_id && varying[static_cast<std::size_t>(id)]; };
    for (Id id = 0; id < code.size(); ++id) {
        const std::uint32_t argument = code[id].op == Op::input ? code[id].argument : pair_argument::work;
        varying.push_back(argument == pair_argument::other || argument == pair_argument::offset ||
                          argument == pair_argument::notes || std::ranges::any_of(code[id].in, varies));
    }
    return varying;
}

int cost_for_a_pair(const Code& code, int cost_of_a_word) {
    const std::vector<bool> live = find_live(code);
    const std::vector<bool> varying = find_varying(code);
    int cost = 0;
    for (Id id = 0; id < code.size(); ++id) {
        const Op op = code[id].op;
        if (!live[static_cast<std::size_t>(id)] || !varying[static_cast<std::size_t>(id)] || op == Op::output) continue;
        cost += op == Op::input ? cost_of_a_word : cost_of(op);
    }
    return cost;
}

Id read_note(Code& code, std::uint32_t word, Lane lane) {
    const Id real = code.value({Op::input, Lane::real, {no_id, no_id, no_id}, word, pair_argument::notes});
    if (lane == Lane::mask) return code.apply(Op::less, code.real(0), real);
    return lane == Lane::real ? real : code.apply(Op::to_bits, real);
}

void write_note(Code& code, std::uint32_t word, Id value) {
    if (code[value].lane == Lane::mask) value = code.apply(Op::select, value, code.real(1), code.real(0));
    if (code[value].lane == Lane::word) value = code.apply(Op::from_bits, value);
    code.append({Op::output, Lane::none, {value, no_id, no_id}, word, pair_argument::notes});
}

}  // namespace shoal::compiler
