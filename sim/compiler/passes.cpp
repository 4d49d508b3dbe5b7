#include "sim/compiler/passes.hpp"

#include <algorithm>

#include "sim/compiler/dataflow.hpp"

namespace shoal::compiler {
namespace {

constexpr std::size_t most_gates_tried = 64;

/// Guesses, since densities are not known until the rules run.
constexpr double share_that_passes_a_test = 0.4;
constexpr double least_share_that_passes = 0.1;
constexpr int cost_of_finding_a_pair = 8;
constexpr double worthwhile_share_of_cost = 0.8;

using Groups = std::vector<Group>;

class Splitter {
public:
    Splitter(const Function& look, Code code)
        : look_(look), code_(std::move(code)), varies_(find_varying(code_)), direct_(find_groups(code_)) {
        for (Id id = 0; id < code_.size(); ++id) {
            if (code_[id].op == Op::equal && is_note(code_[id].in[0])) not_me_ = {{id, false}};
        }
    }

    void seek() {
        const auto found = std::ranges::find_if(direct_, [](const Group& group) { return group.distance != no_id; });
        if (found == direct_.end()) return;
        sought_ = {*found};
        direct_.erase(found);
        // If the least of all is out of range so is every other, and the second look finds that.
        std::erase_if(sought_[0].gate, [&](const Literal& literal) {
            const Instruction& test = code_[literal.mask];
            return !varies(literal.mask) ||
                   (literal.is_on && test.op == Op::less && test.in[0] == sought_[0].distance && !varies(test.in[1]));
        });
    }

    /// Tries the outer tests of each group as the gate.
    void sift(int pick_cost) {
        std::set<Condition> gates;
        for (const Group& group : direct_) {
            for (auto end = group.gate.begin(); end != group.gate.end() && gates.size() < most_gates_tried;) {
                gates.emplace(group.gate.begin(), ++end);
            }
        }
        const Groups groups = direct_;
        unsifted_cost_ = cost_of_scan();
        double least = worthwhile_share_of_cost * unsifted_cost_;
        Condition best;
        for (const Condition& gate : gates) {
            divide(groups, gate);
            const int visit = cost_of_visit(pick_cost);
            const int scan = cost_of_scan();
            const double cost = scan + share_passing() * visit;
            // Behind a long scan, a plain branch does as well.
            if (cost >= least || 3 * scan > 2 * visit) continue;
            least = cost;
            best = gate;
            visit_cost_ = visit;
        }
        divide(groups, best);
    }

    [[nodiscard]] std::optional<Passes> passes(const std::string& name, bool is_cheaper) const {
        const bool is_better_flat = is_cheaper && cost_of_scan() < usually_worth_skipping;
        if (sifted_.empty() && sought_.empty() && !is_better_flat) return std::nullopt;
        Passes passes{{print_function(name + "_one", look_, scan(not_me_))},
                      words_in(sifted_),
                      words_in(sought_),
                      visit_cost_,
                      unsifted_cost_};
        passes.lowered.changed_words = changed_words(code_);
        passes.lowered.cost = cost_of_scan();
        std::string& source = passes.lowered.source;
        source += print_function(name + "_unless_me", look_, scan({}));
        if (!sifted_.empty()) source += print_function(name + "_sifted", look_, visit());
        if (!sought_.empty()) source += print_function(name + "_sought", look_, later(sought_, {}));
        return passes;
    }

private:
    [[nodiscard]] bool varies(Id id) const { return varies_[static_cast<std::size_t>(id)]; }
    [[nodiscard]] bool is_note(Id id) const {
        return code_[id].op == Op::to_bits && code_[code_[id].in[0]].argument == pair_argument::notes;
    }

    void divide(const Groups& groups, const Condition& gate) {
        gate_ = gate;
        direct_.clear();
        sifted_.clear();
        for (const Group& group : groups) {
            (!gate.empty() && std::ranges::includes(group.gate, gate) ? sifted_ : direct_).push_back(group);
        }
    }

    /// Only comparisons of floats count: nearly every pair passes those of ids and of life.
    [[nodiscard]] double share_passing() const {
        double share = 1;
        for (const Literal& literal : gate_) {
            const Instruction& test = code_[literal.mask];
            if (varies(literal.mask) && code_[test.in[0]].lane == Lane::real) share *= share_that_passes_a_test;
        }
        return std::max(share, least_share_that_passes);
    }

    [[nodiscard]] std::vector<std::uint32_t> words_in(const Groups& groups) const {
        std::vector<std::uint32_t> words;
        for (const Group& group : groups) {
            for (const Id output : group.outputs) words.push_back(code_[output].immediate);
        }
        return words;
    }

    static void add_groups(Rewrite& rewrite, const Groups& groups) {
        for (const Group& group : groups) {
            for (const Id output : group.outputs) rewrite.copy(output);
        }
    }

    [[nodiscard]] Code later(const Groups& groups, const Condition& assumed) const {
        Rewrite rewrite(code_, assumed);
        add_groups(rewrite, groups);
        return std::move(rewrite.code);
    }

    /// The gate has been passed, and the frame has taken the agent's own bit away.
    [[nodiscard]] Code visit() const {
        Condition passed;
        std::ranges::set_union(gate_, not_me_, std::back_inserter(passed));
        return later(sifted_, passed);
    }

    [[nodiscard]] Code scan(const Condition& assumed) const {
        Rewrite rewrite(code_, assumed);
        Code& code = rewrite.code;
        add_groups(rewrite, direct_);
        const auto update = [&](std::uint32_t word, Op op, Id value, const Condition& gate) {
            const Id before = read_note(code, word, Lane::word);
            write_note(code, word, code.apply(Op::select, rewrite.all_of(gate), code.apply(op, before, value), before));
        };
        if (!sifted_.empty()) update(note::bits, Op::bit_or, read_note(code, note::bit, Lane::word), gate_);
        for (const Group& group : sought_) {
            update(note::least, Op::least_unsigned, code.apply(Op::to_bits, rewrite.copy(group.distance)), group.gate);
        }
        return std::move(code);
    }

    [[nodiscard]] int cost_of_scan() const { return cost_for_a_pair(scan(not_me_), 1); }
    [[nodiscard]] int cost_of_visit(int pick_cost) const {
        return cost_of_finding_a_pair + cost_for_a_pair(visit(), pick_cost);
    }

    const Function& look_;
    Code code_;
    std::vector<bool> varies_;
    Condition not_me_;
    Groups direct_;
    Groups sifted_;
    Groups sought_;  ///< one at most
    Condition gate_;
    int visit_cost_ = 0;
    int unsifted_cost_ = 0;
};

}  // namespace

std::optional<Passes> split_into_passes(const Function& look, const std::string& name, PassesAllowed allowed) {
    std::optional<PairCode> pair = allowed.sifts || allowed.seeks ? pair_code(look) : std::nullopt;
    if (!pair) return std::nullopt;
    Splitter splitter(look, std::move(pair->code));
    if (allowed.seeks) splitter.seek();
    if (allowed.sifts) splitter.sift(allowed.pick_cost);
    std::optional<Passes> passes = splitter.passes(name, pair->spares_roots);
    if (passes) passes->lowered.calls = pair->calls;
    return passes;
}

}  // namespace shoal::compiler
