// Lowered rules: a list of single assignments on lanes, in which conditions are masks.
// Every operation has one defined result for all operands, so it is safe to run on lanes that are off.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

namespace shoal::compiler {

/// An instruction's place in the list, which names its result.
using Id = std::int32_t;
constexpr Id no_id = -1;

enum class Lane : std::uint8_t { none, mask, word, real };

enum class Op : std::uint8_t {
    constant,
    input,  ///< word `immediate` of argument `argument`
    // On reals or words.
    add,
    subtract,
    multiply,
    divide,
    negate,
    less,
    equal,
    select,
    // On reals.
    at_most,
    keep_less,
    keep_more,
    fma,
    sqrt,
    floor,
    abs,
    truncate,
    to_bits,
    // On words, which wrap. A divisor is never 0 or -1, and a shift is below 32.
    divide_signed,
    bit_and,
    bit_or,
    bit_xor,
    shift_left,
    shift_right,
    shift_right_signed,
    rotate,
    least_unsigned,
    to_real,
    from_bits,
    // On masks.
    both,
    either,
    invert,
    // On the world's store: (address), and (address, word, mask).
    read,
    send_sum,
    send_highest,
    // On the launch's data: (address), which for the second is the same in every lane.
    read_data,
    read_common_data,
    output,
    // Structure.
    skip,   ///< opens a region that may be skipped when no lane of the mask is on
    plain,  ///< opens one that is cheaper to run than to skip
    merge,  ///< (value before the region, value at its end)
    loop,   ///< opens a region that repeats while any lane of the mask is on
    carry,  ///< (value before the loop, value at the end of each turn)
    end,
};

struct Instruction {
    Op op = Op::constant;
    Lane lane = Lane::none;
    std::array<Id, 3> in = {no_id, no_id, no_id};
    std::uint32_t immediate = 0;
    std::uint32_t argument = 0;
    Id region = no_id;
    bool is_closed = false;  ///< of a region
};

/// Appends instructions, folding those whose result is already known.
class Code {
public:
    Id constant(Lane lane, std::uint32_t bits);
    Id truth(bool value) { return constant(Lane::mask, value ? 1 : 0); }
    Id word(std::uint32_t value) { return constant(Lane::word, value); }
    Id real(float value);

    Id apply(Op op, Id a, Id b = no_id, Id c = no_id);
    Id append(Instruction instruction);
    /// Appends it unless the same value is at hand.
    Id value(const Instruction& instruction);

    Id open(Op op, Id mask);
    void close(Id region);

    [[nodiscard]] std::optional<std::uint32_t> known(Id id) const;
    [[nodiscard]] bool same(Id a, Id b) const { return a == b || (known(a) && known(a) == known(b)); }
    /// Roughly, the machine instructions from `first` on.
    [[nodiscard]] int cost_from(Id first) const;

    [[nodiscard]] Id size() const { return static_cast<Id>(instructions_.size()); }
    void forget_from(Id first);
    Instruction& operator[](Id id) { return instructions_[static_cast<std::size_t>(id)]; }
    const Instruction& operator[](Id id) const { return instructions_[static_cast<std::size_t>(id)]; }

private:
    std::optional<Id> as_extreme(Id mask, Id chosen, Id otherwise);
    std::optional<Id> simplify_select(Id mask, Id chosen, Id otherwise);
    std::optional<Id> simplify(Op op, Id a, Id b, Id c);

    [[nodiscard]] bool is_at_hand(Id id) const;

    std::vector<Instruction> instructions_;
    std::map<std::tuple<Op, Lane, std::array<Id, 3>, std::uint32_t, std::uint32_t>, Id> values_;
    Id region_ = no_id;
};

int cost_of(Op op);

/// For each instruction, whether an output or a send depends on it.
std::vector<bool> find_live(const Code& code);

/// Whether its form shows that a real is not below +0. Such floats are ordered as their bits are.
bool is_never_negative(const Code& code, Id id, int depth = 0);

/// Of the first argument.
std::vector<std::uint32_t> changed_words(const Code& code);

/// The live instructions as statements of the kernel dialect. Argument n is the array `a<n>`.
std::string print(const Code& code, const std::vector<bool>& live);

}  // namespace shoal::compiler
