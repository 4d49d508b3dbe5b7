#include "sim/compiler/dataflow.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace shoal::compiler {
namespace {

/// When a value may differ from the word's old one; nothing for never.
using Change = std::optional<Condition>;

Change or_else(const Change& a, const Change& b) {
    if (!a || !b) return a ? a : b;
    Condition common;
    std::ranges::set_intersection(*a, *b, std::back_inserter(common));
    return common;
}

class Dataflow {
public:
    explicit Dataflow(const Code& code) : code_(code), leaders_(static_cast<std::size_t>(code.size()), no_id) {
        for (Id id = 0; id < code.size(); ++id) {
            if (code[id].op == Op::output) outputs_[code[id].immediate] = leader(id) = id;
        }
        // Each output starts as a set of its own, and sets are joined where their words meet.
        for (Id id = 0; id < code.size(); ++id) {
            if (const auto word = old_word(id); word && outputs_.contains(*word)) leader(id) = outputs_.at(*word);
            for (const Id operand : code[id].in) {
                if (operand == no_id || is_pure(operand)) continue;
                leader(is_pure(id) ? id : set_of(id)) = set_of(operand);
            }
        }
    }

    std::vector<Group> groups() {
        std::map<Id, std::vector<Id>> sets;
        for (const auto& [word, output] : outputs_) sets[set_of(output)].push_back(output);
        std::vector<Group> groups;
        for (const auto& [set, outputs] : sets) {
            Change change;
            for (const Id output : outputs) change = or_else(change, change_of(output));
            Group& group = groups.emplace_back(Group{outputs, change.value_or(Condition{})});
            std::erase_if(group.gate, [&](const Literal& literal) { return !is_pure(literal.mask); });
            group.distance = distance_of(group);
        }
        return groups;
    }

private:
    Id& leader(Id id) { return leaders_[static_cast<std::size_t>(id)]; }
    bool is_pure(Id id) { return leader(id) == no_id; }
    Id set_of(Id id) {
        while (leader(id) != id) id = leader(id);
        return id;
    }

    [[nodiscard]] Id uncast(Id id) const {
        return code_[id].op == Op::to_bits || code_[id].op == Op::from_bits ? code_[id].in[0] : id;
    }
    [[nodiscard]] std::optional<std::uint32_t> old_word(Id id) const {
        const Instruction& value = code_[uncast(id)];
        return value.op == Op::input && value.argument == 0 ? std::optional(value.immediate) : std::nullopt;
    }

    [[nodiscard]] Condition literals_of(Literal whole) const {
        std::set<Literal> seen;
        Condition literals;
        for (Condition pending = {whole}; !pending.empty();) {
            const auto [mask, is_on] = pending.back();
            pending.pop_back();
            const Instruction& test = code_[mask];
            if (code_.known(mask) || !seen.insert({mask, is_on}).second) continue;
            if (test.op == Op::invert) {
                pending.push_back({test.in[0], !is_on});
            } else if (test.op == (is_on ? Op::both : Op::either)) {
                pending.insert(pending.end(), {{test.in[0], is_on}, {test.in[1], is_on}});
            } else {
                literals.push_back({mask, is_on});
            }
        }
        std::ranges::sort(literals);
        return literals;
    }

    /// Follows the chain of selects that leads back to the old word.
    [[nodiscard]] Change change_of(Id output) const {
        Change change;
        const auto is_old = [&](Id id) { return old_word(id) == code_[output].immediate; };
        for (Id id = uncast(code_[output].in[0]); !is_old(id);) {
            const auto& [mask, chosen, otherwise] = code_[id].in;
            const Op op = code_[id].op;
            if (op != Op::select && op != Op::keep_less && op != Op::keep_more) return Condition{};
            const bool keeps_if_on = op == Op::select && is_old(chosen);
            change = or_else(change, literals_of({mask, !keeps_if_on}));
            id = uncast(keeps_if_on ? chosen : otherwise);
        }
        return change;
    }

    /// When the output's word takes a value that needs no old word; nothing if that is not all that it does.
    std::optional<Condition> takes_when(Id output) {
        const Instruction& value = code_[uncast(code_[output].in[0])];
        const bool takes = (value.op == Op::select || value.op == Op::keep_less) && is_pure(value.in[1]) &&
                           old_word(value.in[2]) == code_[output].immediate;
        return takes ? std::optional(literals_of({value.in[0], true})) : std::nullopt;
    }

    /// `if (gate && distance < least) { least = distance; others = anything pure; }`
    Id distance_of(const Group& group) {
        for (const Id keeper : group.outputs) {
            const Instruction& kept = code_[uncast(code_[keeper].in[0])];
            const auto is_nearer = [&](const Literal& literal) {
                const Instruction& test = code_[literal.mask];
                return literal.is_on && test.op == Op::less && test.in[0] == kept.in[1] && test.in[1] == kept.in[2];
            };
            const auto follows = [&](Id output) {
                std::optional<Condition> when = takes_when(output);
                const bool has_own_test = code_[uncast(code_[output].in[0])].op == Op::keep_less;
                return when && (has_own_test ? output == keeper : std::erase_if(*when, is_nearer) > 0) &&
                       *when == group.gate;
            };
            if (std::ranges::all_of(group.outputs, follows))
                return is_never_negative(code_, kept.in[1]) ? kept.in[1] : no_id;
        }
        return no_id;
    }

    const Code& code_;
    std::vector<Id> leaders_;  ///< towards the output that stands for its set; none for a value that needs no old word
    std::map<std::uint32_t, Id> outputs_;
};

}  // namespace

std::vector<Group> find_groups(const Code& code) {
    return Dataflow(code).groups();
}

}  // namespace shoal::compiler
