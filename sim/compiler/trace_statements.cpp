// Control flow, as masks. A lane that has returned, broken or continued is simply off until it is due again.

#include <algorithm>

#include "core/text.hpp"
#include "sim/compiler/tracer.hpp"

namespace shoal::compiler {
namespace {

using Kind = Type::Kind;

constexpr int most_unrolled_turns = 256;
constexpr int most_unrolled_cost = 3000;

}  // namespace

/// Runs `body` for the lanes of `mask`, and leaves running those that reach its end.
Value Tracer::guarded(Id mask, const std::function<Value()>& body) {
    spend(cells_.size() / 16);
    const std::vector<Cell> before = cells_;
    const Id region = code_.open(Op::skip, mask);
    running() = mask;
    Value result = body();
    cells_.resize(before.size());
    spend(static_cast<std::size_t>(code_.size() - region) / 16);
    if (code_.known(mask) || code_.cost_from(region) < worth_skipping_) {
        code_[region].op = Op::plain;
        code_[region].in[0] = no_id;
    } else {
        const auto merge = [&](Id& value, Id if_skipped) {
            if (value < region || code_.known(value)) return;  // no lane wrote it if it was skipped
            const Lane lane = code_[value].lane;
            value = code_.append(
                {Op::merge, lane, {if_skipped == no_id ? code_.constant(lane, 0) : if_skipped, value, no_id}});
        };
        merge(running(), no_id);
        for (std::size_t cell = running_cell + 1; cell < cells_.size(); ++cell)
            merge(cells_[cell].value, before[cell].value);
        for (Id& part : result.parts) merge(part, no_id);
    }
    code_.close(region);
    return result;
}

void Tracer::scoped(const std::function<void()>& body) {
    const std::size_t cells = cells_.size();
    const std::size_t outer_start = std::exchange(frame_->block_start, frame_->variables.size());
    body();
    frame_->variables.resize(std::exchange(frame_->block_start, outer_start));
    cells_.resize(cells);
}

void Tracer::execute(const Node& node) {
    const Visit visit(*this, node);
    switch (node.kind) {
        case Node::Kind::nothing: return;
        case Node::Kind::block: return scoped([&] { execute_from(node, 0); });
        case Node::Kind::declarations:
            for (const Node& variable : node.children) execute(variable);
            return;
        case Node::Kind::declaration: return declare(node);
        case Node::Kind::branch: return branch(node);
        case Node::Kind::loop: return scoped([&] { loop(node); });
        case Node::Kind::jump: return jump(node);
        default: operand(node);
    }
}

void Tracer::execute_from(const Node& block, std::size_t first) {
    const Id entered = running();
    for (; first < block.children.size() && code_.same(running(), entered); ++first) execute(block.children[first]);
    if (first == block.children.size()) return;
    // Some lanes have left early, and perhaps all.
    const Visit visit(*this, block.children[first]);
    guarded(running(), [&] {
        execute_from(block, first);
        return Value{};
    });
}

void Tracer::declare(const Node& node) {
    const Declaration& declared = node.declared;
    for (std::size_t n = frame_->block_start; n < frame_->variables.size(); ++n) {
        if (frame_->variables[n].first == declared.name) mistake("{} is declared twice", quote(declared.name));
    }
    const bool given = !node.children.empty();
    if (!given && (declared.is_pointer || !declared.type->is_complete())) {
        mistake("{} needs a value, or a type of known size", quote(declared.name));
    }
    Operand variable = declared.is_pointer
                           ? bind(declared, operand(node.children[0]))
                           : allocate(given ? initialise(node.children[0], declared.type) : zero(declared.type));
    variable.is_const = declared.is_const;
    frame_->variables.emplace_back(declared.name, std::move(variable));
}

void Tracer::branch(const Node& node) {
    const Id entered = running();
    const Id test = condition(evaluate(node.children[0]));
    Id remaining = code_.truth(false);
    bool all_remain = true;
    for (const std::size_t side : {1UL, 2UL}) {
        const Id mask = code_.apply(Op::both, entered, side == 1 ? test : code_.apply(Op::invert, test));
        guarded(mask, [&] {
            scoped([&] { execute(node.children[side]); });
            return Value{};
        });
        all_remain &= code_.same(running(), mask);
        remaining = code_.apply(Op::either, remaining, running());
    }
    running() = all_remain ? entered : remaining;
}

void Tracer::jump(const Node& node) {
    if (node.text == "return") {
        const Declaration& result = frame_->function->result;
        if (node.children.empty() != result.type->is(Kind::none))
            mistake("{} returns {}", result.name, result.type->name);
        if (frame_->result.is_place()) {
            write(frame_->result, initialise(node.children[0], result.type));
        } else if (!node.children.empty()) {
            if (&node != &frame_->function->body.children.back()) {
                mistake("a function that returns {} does so once, at its end", result.type->name);
            }
            frame_->result.value = initialise(node.children[0], result.type);
        }
    }
    if (node.text != "break") {
        Id& lanes = cells_[node.text == "return" ? frame_->returned_cell : frame_->continued_cell].value;
        lanes = code_.apply(Op::either, lanes, running());
    }
    running() = code_.truth(false);
}

void Tracer::loop(const Node& node) {
    const Id entered = running();
    const Id returned_before = cells_[frame_->returned_cell].value;
    const std::size_t own_cells = cells_.size();
    execute(node.children[0]);
    if (!unroll(node, own_cells)) repeat(node, own_cells);
    const Id returned = cells_[frame_->returned_cell].value;
    running() = code_.same(returned, returned_before)
                    ? entered
                    : code_.apply(Op::both, entered, code_.apply(Op::invert, returned));
}

/// The body and the step. `own_cells` is the first cell that the loop's start declared.
void Tracer::turn(const Node& node, std::size_t own_cells) {
    const std::size_t continued = cells_.size();
    const std::size_t outer = std::exchange(frame_->continued_cell, continued);
    cells_.push_back({code_.truth(false), no_id});
    scoped([&] { execute(node.children[3]); });
    running() = code_.apply(Op::either, running(), cells_[continued].value);
    // Lanes that have left never see the counter again, so it needs no mask and can stay a constant.
    for (std::size_t cell = own_cells; cell < continued; ++cell) cells_[cell].lanes = running();
    execute(node.children[2]);
    cells_.resize(continued);
    frame_->continued_cell = outer;
}

/// Writes out a short loop whose count is known, which keeps the arrays that it indexes in registers.
bool Tracer::unroll(const Node& node, std::size_t own_cells) {
    const std::vector<Cell> before = cells_;
    const Id start = code_.size();
    int cost = 0;
    for (int turns = 0; turns <= most_unrolled_turns && cost <= most_unrolled_cost; ++turns) {
        const Id turn_start = code_.size();
        const std::optional<std::uint32_t> again = code_.known(condition(evaluate(node.children[1])));
        if (!again) break;
        if (*again == 0 || (turns > 0 && code_.known(running()) == 0U)) return true;
        turn(node, own_cells);
        cost += code_.cost_from(turn_start);
    }
    cells_ = before;
    code_.forget_from(start);
    return false;
}

/// Traces the turn again until every cell that it changes is carried from one turn to the next.
void Tracer::repeat(const Node& node, std::size_t own_cells) {
    const std::size_t turns = cells_.size();
    cells_.push_back({code_.word(0), no_id});
    const auto test = [&] {
        const std::size_t cells = cells_.size();
        const Id again = condition(evaluate(node.children[1]));
        running() = code_.apply(Op::both, running(), again);
        cells_.resize(cells);
    };
    test();
    std::vector<Cell> before = cells_;
    std::map<std::size_t, Id> carried = {{running_cell, no_id}, {turns, no_id}};
    for (;;) {
        const Id region = code_.open(Op::loop, no_id);
        for (auto& [cell, carry] : carried) {
            const Id first = before[cell].value;
            cells_[cell].value = carry = code_.append({Op::carry, code_[first].lane, {first, no_id, no_id}});
        }
        code_[region].in[0] = running();
        turn(node, own_cells);
        test();
        cells_[turns].value = code_.apply(Op::add, cells_[turns].value, code_.word(1));
        const Id allowed = code_.apply(Op::less, cells_[turns].value, code_.word(most_loop_turns));
        fault_if(code_.apply(Op::invert, allowed), Fault::endless_loop);
        // A lane with a fault leaves, since its loop may have no other end.
        running() = code_.apply(Op::both, running(), code_.apply(Op::equal, cells_[fault_cell].value, code_.word(0)));
        code_.close(region);

        std::vector<std::pair<std::size_t, Lane>> missed;
        for (std::size_t cell = 0; cell < cells_.size(); ++cell) {
            if (const auto carry = carried.find(cell); carry != carried.end()) {
                code_[carry->second].in[1] = std::exchange(cells_[cell].value, carry->second);
            } else if (cells_[cell].value != before[cell].value) {
                missed.emplace_back(cell, code_[cells_[cell].value].lane);
            }
        }
        if (missed.empty()) return;
        spend(cells_.size());
        code_.forget_from(region);
        for (const auto& [cell, lane] : missed) {
            carried[cell] = no_id;
            if (before[cell].value == no_id) before[cell].value = code_.constant(lane, 0);
        }
        cells_ = before;
    }
}

}  // namespace shoal::compiler
