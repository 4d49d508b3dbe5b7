#include "sim/compiler/pairs.hpp"

#include <algorithm>
#include <climits>

#include "sim/compiler/rewrite.hpp"
#include "sim/compiler/tracer.hpp"

namespace shoal::compiler {
namespace {

/// The least square whose rounded root is `length` or more. It lies within a step of the rounded product.
Id least_square_for(Code& code, Id length) {
    const Id product = code.apply(Op::to_bits, code.apply(Op::multiply, length, length));
    const auto beside = [&](int steps) {
        return code.apply(Op::from_bits, code.apply(Op::add, product, code.word(static_cast<std::uint32_t>(steps))));
    };
    Id least = beside(1);
    for (const int steps : {0, -1}) {
        const Id reaches = code.apply(Op::at_most, length, code.apply(Op::sqrt, beside(steps)));
        least = code.apply(Op::select, reaches, beside(steps), least);
    }
    return code.apply(Op::select, code.apply(Op::less, code.real(0), length), least, length);
}

/// For each instruction, whether it is the same for every pair, as a word that changes is not.
std::vector<bool> find_constant(const Code& code) {
    const std::vector<std::uint32_t> changed = changed_words(code);
    std::vector<bool> constant = find_varying(code);
    constant.flip();
    for (Id id = 0; id < code.size(); ++id) {
        const Instruction& one = code[id];
        const auto changes = [&](Id in) { return in != no_id && !constant[static_cast<std::size_t>(in)]; };
        const bool is_old = one.op == Op::input && one.argument == pair_argument::work &&
                            std::ranges::count(changed, one.immediate) > 0;
        if (is_old || std::ranges::any_of(one.in, changes)) constant[static_cast<std::size_t>(id)] = false;
    }
    return constant;
}

}  // namespace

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
    const std::vector<bool> constant = find_constant(traced);
    bool spares_roots = false;
    for (const Id id : used) {  // in the order written, which puts outer tests first
        // `length(offset) < r` and `length(offset) >= r` have the same answers without the root.
        const Instruction& test = traced[id];
        const bool is_less = test.op == Op::less;
        const Id root = test.in[is_less ? 0 : 1];
        const Id bound = test.in[is_less ? 1 : 0];
        if ((is_less || test.op == Op::at_most) && traced[root].op == Op::sqrt && is_never_negative(traced, root) &&
            constant[static_cast<std::size_t>(bound)] && !constant[static_cast<std::size_t>(root)]) {
            const Id square = flat.copy(traced[root].in[0]);
            const Id least = least_square_for(flat.code, flat.copy(bound));
            flat.replace(
                id, is_less ? flat.code.apply(Op::less, square, least) : flat.code.apply(Op::at_most, least, square));
            spares_roots = true;
        }
        flat.copy(id);
    }
    return PairCode{std::move(flat.code), tracer.calls(), spares_roots};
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
