// Cells, and conversions between types.

#include "sim/compiler/tracer.hpp"

namespace shoal::compiler {
namespace {

using Kind = Type::Kind;

constexpr int max_depth = 400;
constexpr std::size_t max_work = 4'000'000;
constexpr Id max_instructions = 500'000;

}  // namespace

Lane lane_of(Kind scalar) {
    if (scalar == Kind::boolean) return Lane::mask;
    return scalar == Kind::real ? Lane::real : Lane::word;
}

Tracer::Tracer(Location where, int worth_skipping) : where_(std::move(where)), worth_skipping_(worth_skipping) {
    const Id all = code_.truth(true);
    cells_ = {{all, all}, {code_.word(0), all}};
}

Tracer::Visit::Visit(Tracer& tracer, const Node& node) : tracer_(tracer), outer_line_(tracer.where_.line) {
    if (tracer.in_users_code() && node.line > 0) tracer.where_.line = node.line;
    if (tracer.depth_ == max_depth) tracer.mistake("calls and expressions are nested too deeply");
    tracer.spend(1);
    ++tracer.depth_;
}

Tracer::Visit::~Visit() {
    --tracer_.depth_;
    tracer_.where_.line = outer_line_;
}

void Tracer::spend(std::size_t work) {
    work_ += work;
    if (work_ > max_work || code_.size() > max_instructions) mistake("the rules are too large once calls are inlined");
}

Operand Tracer::allocate(const Value& value) {
    spend(value.parts.size());
    Operand place{{value.type}, {{code_.truth(true), cells_.size()}}};
    for (const Id part : value.parts) cells_.push_back({part, running()});
    return place;
}

Value Tracer::zero(const TypePtr& type) {
    Value value{type};
    for (const Kind scalar : type->scalars) value.parts.push_back(code_.constant(lane_of(scalar), 0));
    return value;
}

Value Tracer::unknown(const TypePtr& type, std::uint32_t argument) {
    Value value{type};
    for (const Kind scalar : type->scalars) {
        Id part = code_.append({.op = Op::input,
                                .lane = Lane::real,
                                .immediate = static_cast<std::uint32_t>(value.parts.size()),
                                .argument = argument});
        if (scalar != Kind::real) part = convert_scalar(code_.apply(Op::to_bits, part), Kind::integer, scalar);
        value.parts.push_back(part);
    }
    return value;
}

Value Tracer::read(const Operand& operand) {
    if (operand.is_pointer) mistake("this is a pointer to {}; follow it with -> or *", operand.type().name);
    if (!operand.is_place()) return operand.value;
    spend(operand.type().scalars.size() * operand.choices.size());
    Value value{operand.value.type};
    for (std::size_t n = 0; n < operand.type().scalars.size(); ++n) {
        Id part = cells_[operand.choices.front().cell + n].value;
        for (const Operand::Choice& choice : operand.choices) {
            part = code_.apply(Op::select, choice.when, cells_[choice.cell + n].value, part);
        }
        value.parts.push_back(part);
    }
    return value;
}

void Tracer::write(const Operand& place, const Value& value) {
    spend(value.parts.size() * place.choices.size());
    for (const Operand::Choice& choice : place.choices) {
        const Id mask = code_.apply(Op::both, running(), choice.when);
        for (std::size_t n = 0; n < value.parts.size(); ++n) {
            Cell& cell = cells_[choice.cell + n];
            const bool whole = cell.value == no_id || code_.same(mask, cell.lanes);
            cell.value = whole ? value.parts[n] : code_.apply(Op::select, mask, value.parts[n], cell.value);
        }
    }
}

Id Tracer::convert_scalar(Id id, Kind from, Kind to) {
    if (lane_of(from) == lane_of(to)) return id;
    if (to == Kind::boolean)
        return code_.apply(Op::invert, code_.apply(Op::equal, id, code_.constant(lane_of(from), 0)));
    if (from == Kind::boolean) {
        const Id one = to == Kind::real ? code_.real(1) : code_.word(1);
        return code_.apply(Op::select, id, one, code_.constant(lane_of(to), 0));
    }
    if (from == Kind::integer) return code_.apply(Op::to_real, id);
    if (from == Kind::unsigned_integer) {  // in two exact parts, rounded once
        const Id high = code_.apply(Op::to_real, code_.apply(Op::shift_right, id, code_.word(8)));
        const Id low = code_.apply(Op::to_real, code_.apply(Op::bit_and, id, code_.word(0xff)));
        return code_.apply(Op::fma, high, code_.real(256), low);
    }
    // Hardware disagrees on a float that no int can hold, so it never sees one. NaN becomes 0.
    const Id highest = code_.real(2147483520.0F);
    const Id lowest = code_.real(to == Kind::integer ? -2147483648.0F : 0.0F);
    const Id is_number = code_.apply(Op::equal, id, id);
    id = code_.apply(Op::select, is_number, id, code_.real(0));
    id = code_.apply(Op::select, code_.apply(Op::less, highest, id), highest, id);
    id = code_.apply(Op::select, code_.apply(Op::less, id, lowest), lowest, id);
    return code_.apply(Op::truncate, id);
}

Value Tracer::convert(const Value& value, const TypePtr& type, bool is_cast) {
    const Type& from = *value.type;
    if (from.is(Kind::none)) mistake("this gives no value");
    if (type->is(Kind::deduced) || from.name == type->name) return value;
    if (from.is_scalar() && type->is_scalar()) {
        if (from.is(Kind::real) && !type->is(Kind::boolean) && !is_cast) {
            mistake("a float does not become {} by itself; write ({})x to drop its fraction", type->name, type->name);
        }
        return {type, {convert_scalar(value.parts.front(), from.kind, type->kind)}};
    }
    if (!from.is_scalar() || !type->is(Kind::vector) || !is_cast) mistake("expected {}, got {}", type->name, from.name);
    return {type, std::vector(type->scalars.size(), convert_scalar(value.parts.front(), from.kind, Kind::real))};
}

/// As in C, what a list in braces leaves out is zero.
Value Tracer::initialise(const Node& initialiser, const TypePtr& type, bool is_cast) {
    if (initialiser.kind != Node::Kind::braces) return convert(evaluate(initialiser), type, is_cast);
    const Visit visit(*this, initialiser);
    const std::vector<Node>& items = initialiser.children;
    if (type->scalars.empty()) mistake("a list in braces needs a type of known size");
    Value value = zero(type);
    if (items.size() == 1 && items.front().kind == Node::Kind::literal && items.front().text == "0") return value;
    const std::size_t room = type->is(Kind::array) ? type->length : type->members.size();
    if (items.size() > room || (type->is(Kind::vector) && !items.empty() && items.size() < room)) {
        mistake("{} cannot be made from {} values", type->name, items.size());
    }
    auto next = value.parts.begin();
    for (std::size_t n = 0; n < items.size(); ++n) {
        const Value item = initialise(items[n], type->is(Kind::array) ? type->element : type->members[n].type);
        next = std::copy(item.parts.begin(), item.parts.end(), next);
    }
    return value;
}

Id Tracer::condition(const Value& value) {
    return convert(value, basic_type(Kind::boolean)).parts.front();
}

void Tracer::fault_if(Id when, Fault fault) {
    const Id mask = code_.apply(Op::both, running(), when);
    const Id code =
        code_.word(static_cast<std::uint32_t>(where_.line) * fault_kinds + static_cast<std::uint32_t>(fault));
    cells_[fault_cell].value = code_.apply(Op::select, mask, code, cells_[fault_cell].value);
}

}  // namespace shoal::compiler
