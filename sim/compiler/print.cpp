// Spells lowered code in the vocabulary that every kernel dialect provides (see sim/kernel/one_lane.h).

#include <fmt/format.h>

#include <map>

#include "sim/compiler/code.hpp"

namespace shoal::compiler {
namespace {

/// {0} to {2} are the operands.
const char* pattern_of(Op op, Lane operands) {
    const bool real = operands == Lane::real;
    switch (op) {
        case Op::add: return "{0} + {1}";
        case Op::subtract: return "{0} - {1}";
        case Op::multiply: return "{0} * {1}";
        case Op::divide: return "{0} / {1}";
        case Op::negate: return "-{0}";
        case Op::less: return real ? "sh_less({0}, {1})" : "sh_word_less({0}, {1})";
        case Op::equal: return real ? "sh_equal({0}, {1})" : "sh_word_equal({0}, {1})";
        case Op::select: return real ? "sh_select({0}, {1}, {2})" : "sh_word_select({0}, {1}, {2})";
        case Op::at_most: return "sh_at_most({0}, {1})";
        case Op::keep_less: return "sh_keep_less({0}, {1}, {2})";
        case Op::keep_more: return "sh_keep_more({0}, {1}, {2})";
        case Op::fma: return "sh_fma({0}, {1}, {2})";
        case Op::sqrt: return "sh_sqrt({0})";
        case Op::floor: return "sh_floor({0})";
        case Op::abs: return "sh_abs({0})";
        case Op::truncate: return "sh_truncate({0})";
        case Op::to_bits: return "sh_bits({0})";
        case Op::divide_signed: return "(sh_word)((sh_signed){0} / (sh_signed){1})";
        case Op::bit_and: return "{0} & {1}";
        case Op::bit_or: return "{0} | {1}";
        case Op::bit_xor: return "{0} ^ {1}";
        case Op::shift_left: return "{0} << {1}";
        case Op::shift_right: return "{0} >> {1}";
        case Op::shift_right_signed: return "(sh_word)((sh_signed){0} >> (sh_signed){1})";
        case Op::rotate: return "sh_rotate({0}, {1})";
        case Op::least_unsigned: return "sh_word_least({0}, {1})";
        case Op::to_real: return "sh_to_real({0})";
        case Op::from_bits: return "sh_from_bits({0})";
        case Op::both: return "sh_both({0}, {1})";
        case Op::either: return "sh_either({0}, {1})";
        case Op::invert: return "sh_invert({0})";
        case Op::read: return "sh_read(team->store, {0})";
        case Op::read_data: return "sh_read(team->data, {0})";
        case Op::read_common_data: return "sh_read_common(team->data, {0})";
        case Op::send_sum: return "sh_send_sum(team->store, {0}, {1}, {2})";
        case Op::send_highest: return "sh_send_highest(team->store, {0}, {1}, {2})";
        default: return "";
    }
}

class Printer {
public:
    Printer(const Code& code, const std::vector<bool>& live) : code_(code), live_(live) {
        for (Id id = 0; id < code.size(); ++id) {
            const bool joins = code[id].op == Op::merge || code[id].op == Op::carry;
            if (joins && is_live(id)) joins_[code[id].region].push_back(id);
        }
    }

    std::string run() {
        for (Id id = 0; id < code_.size(); ++id) {
            if (code_[id].op == Op::end) {
                close(code_[id].region);
            } else if (is_live(id)) {
                print(id, code_[id]);
            }
        }
        return text_;
    }

private:
    [[nodiscard]] bool is_live(Id id) const { return live_[static_cast<std::size_t>(id)]; }

    [[nodiscard]] const char* type(Id id) const {
        const Lane lane = code_[id].lane;
        if (lane == Lane::mask) return "sh_mask";
        return lane == Lane::word ? "sh_word" : "sh_real";
    }

    [[nodiscard]] std::string name(Id id) const {
        const std::optional<std::uint32_t> bits = code_.known(id);
        if (!bits) return fmt::format("t{}", id);
        if (code_[id].lane == Lane::mask) return *bits != 0 ? "SH_ALL" : "SH_NONE";
        const std::string word = fmt::format("sh_word_splat({:#x}u)", *bits);
        return code_[id].lane == Lane::word ? word : fmt::format("sh_from_bits({})", word);
    }

    template <class... Args>
    void line(fmt::format_string<Args...> pattern, Args&&... args) {
        text_.append(4 * indent_, ' ').append(fmt::format(pattern, std::forward<Args>(args)...)).append("\n");
    }

    void print(Id id, const Instruction& instruction) {
        const auto [a, b, c] = instruction.in;
        if (instruction.op == Op::input) {
            line("const sh_real t{} = a{}[{}];", id, instruction.argument, instruction.immediate);
        } else if (instruction.op == Op::output) {
            line("a{}[{}] = {};", instruction.argument, instruction.immediate, name(a));
        } else if (instruction.op == Op::skip || instruction.op == Op::loop) {
            for (const Id join : joins_[id]) line("{} t{} = {};", type(join), join, name(code_[join].in[0]));
            line("{} (sh_any({})) {{", instruction.op == Op::skip ? "if" : "while", name(a));
            ++indent_;
        } else if (instruction.op < Op::output) {
            const char* const pattern = pattern_of(instruction.op, code_[instruction.op == Op::select ? b : a].lane);
            const std::string value = fmt::format(fmt::runtime(pattern), name(a), name(b), name(c));
            if (instruction.lane == Lane::none) {
                line("{};", value);
            } else {
                line("const {} t{} = {};", type(id), id, value);
            }
        }
    }

    void close(Id region) {
        if (!is_live(region) || code_[region].op == Op::plain) return;
        // In two stages, because one carried value may be the next of another.
        for (const Id join : joins_[region]) line("const {} n{} = {};", type(join), join, name(code_[join].in[1]));
        for (const Id join : joins_[region]) line("t{0} = n{0};", join);
        --indent_;
        line("}}");
    }

    const Code& code_;
    const std::vector<bool>& live_;
    std::map<Id, std::vector<Id>> joins_;  ///< by region
    std::string text_;
    std::size_t indent_ = 1;
};

}  // namespace

std::string print(const Code& code, const std::vector<bool>& live) {
    return Printer(code, live).run();
}

}  // namespace shoal::compiler
