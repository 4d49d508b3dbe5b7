// Expressions, always evaluated from left to right.

#include <algorithm>

#include "core/text.hpp"
#include "sim/compiler/tracer.hpp"

namespace shoal::compiler {

using Kind = Type::Kind;

Operand Tracer::operand(const Node& node) {
    const Visit visit(*this, node);
    const std::vector<Node>& parts = node.children;
    switch (node.kind) {
        case Node::Kind::literal: return literal(node.text);
        case Node::Kind::name: return variable(node);
        case Node::Kind::member: return member(operand(parts[0]), node.text);
        case Node::Kind::index: {
            Operand array = operand(parts[0]);
            if (!array.is_place()) array = allocate(array.value);
            return element(array, evaluate(parts[1]));
        }
        case Node::Kind::call: return {call(node)};
        case Node::Kind::cast: return {initialise(parts[0], node.declared.type, true)};
        case Node::Kind::prefix: return prefix(node);
        case Node::Kind::postfix: return modify(parts[0], node.text.substr(1), nullptr);
        case Node::Kind::assignment: return modify(parts[0], node.text, &parts[1]);
        case Node::Kind::conditional: return {conditional(node)};
        case Node::Kind::binary: {
            if (node.text == "&&" || node.text == "||") return {logical(node)};
            const Value left = evaluate(parts[0]);
            return {binary(node.text, left, evaluate(parts[1]))};
        }
        default: mistake("a list in braces needs a type before it, as in (vec2){{x, y}}");
    }
}

Operand Tracer::literal(const std::string& text) {
    if (text == "true" || text == "false") return {{basic_type(Kind::boolean), {code_.truth(text == "true")}}};
    if (text.find_first_of(".e") != std::string::npos) {
        return {{basic_type(Kind::real), {code_.real(read_real(text, where_, "literal"))}}};
    }
    return {{basic_type(text.ends_with('u') ? Kind::unsigned_integer : Kind::integer),
             {code_.word(static_cast<std::uint32_t>(std::stoll(text)))}}};
}

Operand Tracer::variable(const Node& node) {
    const auto& locals = frame_->variables;
    const auto local =
        std::find_if(locals.rbegin(), locals.rend(), [&](const auto& one) { return one.first == node.text; });
    if (local != locals.rend()) return local->second;
    if (!node.constant) {
        std::vector<std::string> known;
        known.reserve(locals.size());
        for (const auto& [name, place] : locals) known.push_back(name);
        mistake("unknown name {}; {}", quote(node.text), suggest(node.text, known));
    }
    static const Function no_locals;
    Frame apart{&no_locals};
    Frame* const outer = std::exchange(frame_, &apart);
    Value value = evaluate(*node.constant);
    frame_ = outer;
    return {std::move(value)};
}

Operand Tracer::member(Operand whole, const std::string& name) {
    const TypePtr type = whole.value.type;
    if (whole.is_pointer) mistake("this is a pointer to {}; write ->{}", type->name, name);
    const auto found = std::ranges::find(type->members, name, &Type::Member::name);
    if (found == type->members.end()) {
        std::vector<std::string> known;
        for (const Type::Member& other : type->members) {
            if (!is_reserved(other.name)) known.push_back(other.name);
        }
        mistake("{} has no field {}; {}", type->name, quote(name), suggest(name, known));
    }
    whole.value.type = found->type;
    whole.is_const |= found->is_const;
    for (Operand::Choice& choice : whole.choices) choice.cell += found->offset;
    if (!whole.is_place()) {
        const auto first = whole.value.parts.begin() + static_cast<std::ptrdiff_t>(found->offset);
        whole.value.parts = std::vector(first, first + std::ssize(found->type->scalars));
    }
    return whole;
}

Operand Tracer::element(const Operand& array, const Value& index) {
    const TypePtr type = array.value.type;
    if (!type->is(Kind::array) || array.is_pointer) mistake("only an array can be indexed, and this is {}", type->name);
    const Id position = convert(index, basic_type(Kind::integer)).parts.front();
    const auto length = static_cast<std::uint32_t>(type->length);
    const Id outside = compare(">=", position, code_.word(length), Kind::unsigned_integer);
    if (code_.known(code_.apply(Op::both, running(), outside)) == 1U) {
        mistake("the index {} is outside {}", static_cast<std::int32_t>(code_.known(position).value_or(0)), type->name);
    }
    fault_if(outside, Fault::index);

    Operand result{{type->element}, {}, array.is_const};
    const std::optional<std::uint32_t> fixed = code_.known(position);
    const std::uint32_t first = std::min(fixed.value_or(0), length - 1);
    for (std::uint32_t n = first; n < (fixed ? first + 1 : length); ++n) {
        const Id chosen = code_.apply(Op::equal, position, code_.word(n));
        spend(array.choices.size());
        for (const Operand::Choice& choice : array.choices) {
            result.choices.push_back(
                {code_.apply(Op::both, choice.when, chosen), choice.cell + n * type->element->scalars.size()});
        }
    }
    return result;
}

Operand Tracer::prefix(const Node& node) {
    const std::string& operation = node.text;
    if (operation.size() == 2) {
        const Node one{Node::Kind::literal, "1"};
        return modify(node.children[0], operation.substr(1), &one);
    }
    Operand target = operand(node.children[0]);
    if (operation == "*" || operation == "&") {
        if (operation == "*" && !target.is_pointer) mistake("this {} is not a pointer; use '.'", target.type().name);
        if (operation == "&" && (target.is_pointer || !target.is_place())) mistake("'&' needs a variable or a field");
        target.is_pointer = operation == "&";
        return target;
    }
    Value value = read(target);
    if (operation == "!") return {{basic_type(Kind::boolean), {code_.apply(Op::invert, condition(value))}}};
    if (operation == "~") return {binary("^", value, {basic_type(Kind::integer), {code_.word(~0U)}})};
    value = convert(value, common_type(value, zero(basic_type(Kind::integer)), operation));
    if (operation == "-") {
        for (Id& part : value.parts) part = code_.apply(Op::negate, part);
    }
    return {value};
}

/// An assignment, simple or compound. With no source it is `x++` or `x--`, and gives the value before.
Operand Tracer::modify(const Node& target, const std::string& operation, const Node* source) {
    const Operand place = operand(target);
    if (place.is_pointer) mistake("a pointer cannot be changed; assign to what it points at");
    if (!place.is_place()) mistake("only a variable or a field can be assigned to");
    if (place.is_const && in_users_code()) {
        mistake("{} is read-only here",
                target.kind == Node::Kind::member || target.kind == Node::Kind::name ? quote(target.text) : "this");
    }
    if (operation.empty()) {
        const Value value = initialise(*source, place.value.type);
        write(place, value);
        return {value};
    }
    const Value change = source != nullptr ? evaluate(*source) : literal("1").value;
    const Value before = read(place);
    const Value after = convert(binary(operation, before, change), place.value.type);
    write(place, after);
    return {source != nullptr ? after : before};
}

Value Tracer::logical(const Node& node) {
    const bool is_and = node.text == "&&";
    const Id entered = running();
    const Id left = condition(evaluate(node.children[0]));
    const Id undecided = code_.apply(Op::both, entered, is_and ? left : code_.apply(Op::invert, left));
    Value right = guarded(undecided, [&] { return convert(evaluate(node.children[1]), basic_type(Kind::boolean)); });
    running() = entered;
    right.parts.front() = code_.apply(is_and ? Op::both : Op::either, left, right.parts.front());
    return right;
}

Value Tracer::conditional(const Node& node) {
    const Id entered = running();
    const Id test = condition(evaluate(node.children[0]));
    Value a = guarded(code_.apply(Op::both, entered, test), [&] { return evaluate(node.children[1]); });
    Value b = guarded(code_.apply(Op::both, entered, code_.apply(Op::invert, test)),
                      [&] { return evaluate(node.children[2]); });
    running() = entered;
    const TypePtr type = a.type->is_scalar() && b.type->kind > a.type->kind ? b.type : a.type;
    a = convert(a, type);
    b = convert(b, type);
    for (std::size_t n = 0; n < a.parts.size(); ++n) a.parts[n] = code_.apply(Op::select, test, a.parts[n], b.parts[n]);
    return a;
}

TypePtr Tracer::common_type(const Value& a, const Value& b, const std::string& operation) const {
    if (a.type->is_scalar() && b.type->is_scalar())
        return basic_type(std::max({a.type->kind, b.type->kind, Kind::integer}));
    const bool same = a.type->name == b.type->name;
    if (a.type->is(Kind::vector) && (same || b.type->is_scalar())) return a.type;
    if (b.type->is(Kind::vector) && a.type->is_scalar()) return b.type;
    if (same && !in_users_code() && operation == "+") return a.type;  // the frame adds structs of sums
    mistake("'{}' does not apply to {} and {}", operation, a.type->name, b.type->name);
}

Value Tracer::binary(const std::string& operation, const Value& a, const Value& b) {
    TypePtr type = common_type(a, b, operation);
    const bool compares = operation == "<" || operation == ">" || operation.ends_with('=');
    const bool on_reals = operation.find_first_of("+-*/") == 0 || (compares && type->is_scalar());
    if (!type->is_whole() && !on_reals) mistake("'{}' does not apply to {}", operation, type->name);
    if (operation == "<<" || operation == ">>") type = common_type(a, a, operation);
    Value result = convert(a, type, true);
    const Value right = convert(b, type, true);
    if (compares) return {basic_type(Kind::boolean), {compare(operation, result.parts[0], right.parts[0], type->kind)}};
    for (std::size_t n = 0; n < result.parts.size(); ++n) {
        result.parts[n] = arithmetic(operation, result.parts[n], right.parts[n], type->scalars[n]);
    }
    return result;
}

Id Tracer::compare(const std::string& operation, Id a, Id b, Kind kind) {
    if (operation == "==") return code_.apply(Op::equal, a, b);
    if (operation == "!=") return code_.apply(Op::invert, code_.apply(Op::equal, a, b));
    if (operation.starts_with('>')) std::swap(a, b);
    if (kind == Kind::unsigned_integer) {
        for (Id* id : {&a, &b}) *id = code_.apply(Op::bit_xor, *id, code_.word(0x80000000U));
    }
    if (operation.size() == 1) return code_.apply(Op::less, a, b);
    return kind == Kind::real ? code_.apply(Op::at_most, a, b) : code_.apply(Op::invert, code_.apply(Op::less, b, a));
}

Id Tracer::arithmetic(const std::string& operation, Id a, Id b, Kind kind) {
    const bool is_signed = kind == Kind::integer;
    if (operation == "%") return code_.apply(Op::subtract, a, code_.apply(Op::multiply, quotient(a, b, is_signed), b));
    if (operation == "/" && kind != Kind::real) return quotient(a, b, is_signed);
    if (operation == "<<" || operation == ">>") b = code_.apply(Op::bit_and, b, code_.word(31));
    if (operation == ">>" && is_signed) return code_.apply(Op::shift_right_signed, a, b);
    static const std::map<std::string, Op> ops = {{"+", Op::add},     {"-", Op::subtract},    {"*", Op::multiply},
                                                  {"/", Op::divide},  {"&", Op::bit_and},     {"|", Op::bit_or},
                                                  {"^", Op::bit_xor}, {"<<", Op::shift_left}, {">>", Op::shift_right}};
    return code_.apply(ops.at(operation), a, b);
}

/// A processor traps on a divisor of 0, and of -1 under the least int, so it is given 1 instead.
Id Tracer::quotient(Id a, Id b, bool is_signed) {
    const Id by_zero = code_.apply(Op::equal, b, code_.word(0));
    fault_if(by_zero, Fault::division);
    const Id negates = is_signed ? code_.apply(Op::equal, b, code_.word(~0U)) : code_.truth(false);
    const Id traps = code_.apply(Op::either, by_zero, negates);
    const Id divisor = code_.apply(Op::select, traps, code_.word(1), b);
    const Id result = code_.apply(is_signed ? Op::divide_signed : Op::divide, a, divisor);
    return code_.apply(Op::select, negates, code_.apply(Op::negate, result), result);
}

}  // namespace shoal::compiler
