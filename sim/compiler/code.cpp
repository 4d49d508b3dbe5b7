#include "sim/compiler/code.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace shoal::compiler {
namespace {

using Bits = std::uint32_t;

Lane result_lane(Op op, Lane first, Lane second) {
    switch (op) {
        case Op::less:
        case Op::equal:
        case Op::at_most: return Lane::mask;
        case Op::truncate:
        case Op::to_bits:
        case Op::read_data:
        case Op::read_common_data:
        case Op::read: return Lane::word;
        case Op::to_real:
        case Op::from_bits: return Lane::real;
        case Op::send_sum:
        case Op::send_highest: return Lane::none;
        case Op::select: return second;
        default: return first;
    }
}

std::optional<Bits> fold_reals(Op op, float a, float b, float c) {
    const auto bits = [](float value) { return std::bit_cast<Bits>(value); };
    switch (op) {
        case Op::add: return bits(a + b);
        case Op::subtract: return bits(a - b);
        case Op::multiply: return bits(a * b);
        case Op::divide: return bits(a / b);
        case Op::negate: return bits(-a);
        case Op::less: return a < b;
        case Op::equal: return a == b;
        case Op::at_most: return a <= b;
        case Op::fma: return bits(std::fma(a, b, c));
        case Op::sqrt: return bits(std::sqrt(a));
        case Op::floor: return bits(std::floor(a));
        case Op::abs: return bits(std::abs(a));
        case Op::truncate: return static_cast<Bits>(static_cast<std::int32_t>(a));
        case Op::to_bits: return bits(a);
        default: return std::nullopt;
    }
}

std::optional<Bits> fold_words(Op op, Bits a, Bits b) {
    const auto signed_a = static_cast<std::int32_t>(a);
    const auto signed_b = static_cast<std::int32_t>(b);
    switch (op) {
        case Op::add: return a + b;
        case Op::subtract: return a - b;
        case Op::multiply: return a * b;
        case Op::divide: return a / b;
        case Op::divide_signed: return static_cast<Bits>(signed_a / signed_b);
        case Op::negate: return 0 - a;
        case Op::less: return signed_a < signed_b;
        case Op::equal: return a == b;
        case Op::bit_and: return a & b;
        case Op::bit_or: return a | b;
        case Op::bit_xor: return a ^ b;
        case Op::shift_left: return a << b;
        case Op::shift_right: return a >> b;
        case Op::shift_right_signed: return static_cast<Bits>(signed_a >> b);
        case Op::rotate: return std::rotl(a, signed_b);
        case Op::least_unsigned: return std::min(a, b);
        case Op::to_real: return std::bit_cast<Bits>(static_cast<float>(signed_a));
        case Op::from_bits: return a;
        case Op::invert: return a ^ 1U;
        default: return std::nullopt;
    }
}

}  // namespace

int cost_of(Op op) {
    switch (op) {
        case Op::constant:
        case Op::input:
        case Op::select:
        case Op::negate:
        case Op::abs:
        case Op::both:
        case Op::invert:
        case Op::to_bits:
        case Op::from_bits:
        case Op::plain:
        case Op::merge:
        case Op::carry:
        case Op::end: return 0;  // these become predicates, modifiers or nothing
        case Op::divide:
        case Op::divide_signed:
        case Op::sqrt:
        case Op::read_data:
        case Op::read: return 10;
        case Op::send_sum:
        case Op::send_highest:
        case Op::loop: return 100;
        default: return 1;
    }
}

Id Code::append(Instruction instruction) {
    instruction.region = region_;
    instructions_.push_back(instruction);
    return size() - 1;
}

bool Code::is_at_hand(Id id) const {
    for (Id region = (*this)[id].region; region != no_id && (*this)[region].is_closed;
         region = (*this)[region].region) {
        if ((*this)[region].op != Op::plain) return known(id).has_value();
    }
    return true;
}

Id Code::value(const Instruction& instruction) {
    const auto key_of = [](const Instruction& one) {
        return std::tuple(one.op, one.lane, one.in, one.immediate, one.argument);
    };
    Id& id = values_.try_emplace(key_of(instruction), no_id).first->second;
    // It may have been forgotten since.
    const bool exists = id != no_id && id < size() && key_of((*this)[id]) == key_of(instruction);
    if (!exists || !is_at_hand(id)) id = append(instruction);
    return id;
}

Id Code::constant(Lane lane, Bits bits) {
    return value({.op = Op::constant, .lane = lane, .immediate = bits});
}

Id Code::real(float value) {
    return constant(Lane::real, std::bit_cast<Bits>(value));
}

std::optional<Bits> Code::known(Id id) const {
    if (id == no_id || (*this)[id].op != Op::constant) return std::nullopt;
    return (*this)[id].immediate;
}

/// `if (x < best) best = x` as a minimum. A search for the nearest then waits two cycles a turn on a CPU,
/// where a compare and a select would have it wait eight.
std::optional<Id> Code::as_extreme(Id mask, Id chosen, Id otherwise) {
    const bool is_nested = (*this)[mask].op == Op::both;
    const Instruction test = (*this)[is_nested ? (*this)[mask].in[1] : mask];
    if (test.op != Op::less || (*this)[chosen].lane != Lane::real) return std::nullopt;
    const bool least = same(test.in[0], chosen) && same(test.in[1], otherwise);
    if (!least && !(same(test.in[1], chosen) && same(test.in[0], otherwise))) return std::nullopt;
    const Id outer = is_nested ? (*this)[mask].in[0] : truth(true);
    return value({least ? Op::keep_less : Op::keep_more, Lane::real, {outer, chosen, otherwise}});
}

std::optional<Id> Code::simplify_select(Id mask, Id chosen, Id otherwise) {
    if (known(mask)) return known(mask) != 0U ? chosen : otherwise;
    if (same(chosen, otherwise)) return chosen;
    if ((*this)[chosen].lane == Lane::mask) {
        const Id if_on = apply(Op::both, mask, chosen);
        return apply(Op::either, if_on, apply(Op::both, apply(Op::invert, mask), otherwise));
    }
    if ((*this)[mask].op == Op::invert) return apply(Op::select, (*this)[mask].in[0], otherwise, chosen);
    return as_extreme(mask, chosen, otherwise);
}

std::optional<Id> Code::simplify(Op op, Id a, Id b, Id c) {
    if (op == Op::both || op == Op::either) {
        const Bits decisive = op == Op::either ? 1 : 0;
        if (known(a)) return known(a) == decisive ? a : b;
        if (known(b)) return known(b) == decisive ? b : a;
        if (a == b) return a;
    }
    if (op == Op::select) return simplify_select(a, b, c);
    const Op inner = (*this)[a].op;
    const bool undoes = (op == Op::invert && inner == Op::invert) || (op == Op::to_bits && inner == Op::from_bits) ||
                        (op == Op::from_bits && inner == Op::to_bits);
    return undoes ? std::optional((*this)[a].in[0]) : std::nullopt;
}

Id Code::apply(Op op, Id a, Id b, Id c) {
    if (const std::optional<Id> simpler = simplify(op, a, b, c)) return *simpler;
    const Lane first = (*this)[a].lane;
    const Instruction instruction{op, result_lane(op, first, b == no_id ? first : (*this)[b].lane), {a, b, c}};
    if (std::ranges::all_of(instruction.in, [&](Id id) { return id == no_id || known(id); })) {
        const auto bits = [&](Id id) { return known(id).value_or(0); };
        const auto real = [&](Id id) { return std::bit_cast<float>(bits(id)); };
        const std::optional<Bits> folded =
            first == Lane::real ? fold_reals(op, real(a), real(b), real(c)) : fold_words(op, bits(a), bits(b));
        if (folded) return constant(instruction.lane, *folded);
    }
    return instruction.lane == Lane::none ? append(instruction) : value(instruction);
}

Id Code::open(Op op, Id mask) {
    return region_ = append({op, Lane::none, {mask, no_id, no_id}});
}

void Code::close(Id region) {
    append({Op::end});
    (*this)[region].is_closed = true;
    region_ = (*this)[region].region;
}

int Code::cost_from(Id first) const {
    int cost = 0;
    for (Id id = first; id < size(); ++id) cost += cost_of((*this)[id].op);
    return cost;
}

void Code::forget_from(Id first) {
    instructions_.resize(static_cast<std::size_t>(first));
}

std::vector<bool> find_live(const Code& code) {
    std::vector<bool> live(static_cast<std::size_t>(code.size()));
    std::vector<Id> pending;
    for (Id id = 0; id < code.size(); ++id) {
        const Instruction& instruction = code[id];
        const bool sends = instruction.op == Op::send_sum || instruction.op == Op::send_highest;
        if (instruction.op == Op::output || (sends && code.known(instruction.in[2]) != 0U)) pending.push_back(id);
    }
    while (!pending.empty()) {
        const Id id = pending.back();
        pending.pop_back();
        if (id == no_id || live[static_cast<std::size_t>(id)] || code.known(id)) continue;
        live[static_cast<std::size_t>(id)] = true;
        pending.insert(pending.end(), code[id].in.begin(), code[id].in.end());
        pending.push_back(code[id].region);
    }
    return live;
}

bool is_never_negative(const Code& code, Id id, int depth) {
    constexpr int deepest = 4;
    const auto holds = [&](Id operand) { return depth < deepest && is_never_negative(code, operand, depth + 1); };
    const auto& [a, b, c] = code[id].in;
    switch (code[id].op) {
        case Op::abs: return true;
        case Op::multiply: return a == b;
        case Op::fma: return a == b && holds(c);
        case Op::add: return holds(a) && holds(b);
        case Op::sqrt: return holds(a);
        default: return false;
    }
}

std::vector<std::uint32_t> changed_words(const Code& code) {
    std::vector<std::uint32_t> words;
    for (Id id = 0; id < code.size(); ++id) {
        if (code[id].op == Op::output && code[id].argument == 0) words.push_back(code[id].immediate);
    }
    return words;
}

}  // namespace shoal::compiler
