// Calls: choosing an overload, inlining it, and the intrinsics that the library is built on.

#include <fmt/ranges.h>

#include <algorithm>

#include "core/text.hpp"
#include "sim/compiler/tracer.hpp"

namespace shoal::compiler {
namespace {

using Kind = Type::Kind;

struct Intrinsic {
    Op op;
    Kind result;
    std::vector<Kind> parameters;
};

const std::map<std::string, Intrinsic>& intrinsics() {
    constexpr Kind word = Kind::unsigned_integer;
    static const std::map<std::string, Intrinsic> all = {
        {"sh_fma", {Op::fma, Kind::real, {Kind::real, Kind::real, Kind::real}}},
        {"sh_sqrt", {Op::sqrt, Kind::real, {Kind::real}}},
        {"sh_floor", {Op::floor, Kind::real, {Kind::real}}},
        {"sh_abs", {Op::abs, Kind::real, {Kind::real}}},
        {"sh_bits", {Op::to_bits, word, {Kind::real}}},
        {"sh_from_bits", {Op::from_bits, Kind::real, {word}}},
        {"sh_rotate", {Op::rotate, word, {word, word}}},
        {"sh_read", {Op::read, word, {word}}},
        {"sh_read_data", {Op::read_data, word, {word}}},
        {"sh_read_common_data", {Op::read_common_data, word, {word}}},
        {"sh_send_sum", {Op::send_sum, Kind::none, {word, word}}},
        {"sh_send_highest", {Op::send_highest, Kind::none, {word, word}}}};
    return all;
}

/// An array is passed by reference, as in C.
bool by_reference(const Declaration& declared) {
    return declared.is_pointer || declared.type->is(Kind::array);
}

/// 0 for the very type, more for a looser fit, and nothing for none.
std::optional<int> misfit(const Declaration& parameter, const Operand& argument) {
    const Type& wanted = *parameter.type;
    const Type& given = argument.type();
    if (parameter.is_pointer != argument.is_pointer || given.is(Kind::none)) return std::nullopt;
    if (wanted.name == given.name) return 0;
    if (wanted.is(Kind::deduced)) return 1;
    if (wanted.is(Kind::array) && given.is(Kind::array) && wanted.length == 0) {
        return wanted.element->name == given.element->name ? std::optional(1) : std::nullopt;
    }
    if (parameter.is_pointer || !wanted.is_scalar() || !given.is_whole()) return std::nullopt;
    return wanted.is_whole() ? 2 : 3;
}

std::string signature(const Function& function) {
    std::vector<std::string> parameters;
    for (const Declaration& parameter : function.parameters) {
        parameters.push_back(parameter.type_text() + " " + parameter.name);
    }
    return fmt::format("{}({})", function.result.name, fmt::join(parameters, ", "));
}

}  // namespace

bool is_intrinsic(const std::string& name) {
    return intrinsics().contains(name) || name == "sh_count_of" || name == "sh_fault_if";
}

Value Tracer::intrinsic(const std::string& name, const std::vector<Operand>& arguments) {
    if (name == "sh_count_of") {
        const Type& type = arguments.at(0).type();
        if (!type.is(Kind::array)) mistake("expected an array, got {}", type.name);
        return {basic_type(Kind::integer), {code_.word(static_cast<std::uint32_t>(type.length))}};
    }
    if (name == "sh_fault_if") {
        const Id when = condition(read(arguments.at(0)));
        fault_if(when, static_cast<Fault>(code_.known(read(arguments.at(1)).parts.front()).value_or(0)));
        return {};
    }
    const Intrinsic& found = intrinsics().at(name);
    std::array<Id, 3> in = {no_id, no_id, found.result == Kind::none ? running() : no_id};
    for (std::size_t n = 0; n < found.parameters.size(); ++n) {
        in.at(n) = convert(read(arguments.at(n)), basic_type(found.parameters[n])).parts.front();
    }
    const Id result = code_.apply(found.op, in[0], in[1], in[2]);
    return found.result == Kind::none ? Value{} : Value{basic_type(found.result), {result}};
}

Value Tracer::call(const Node& node) {
    std::vector<Operand> arguments;
    for (const Node& child : node.children) {
        Operand argument = operand(child);
        if (!argument.is_pointer && !argument.type().is(Kind::array)) argument = {read(argument)};
        arguments.push_back(std::move(argument));
    }
    return node.callees.empty() ? intrinsic(node.text, arguments) : invoke(choose(node, arguments), arguments);
}

const Function& Tracer::choose(const Node& node, const std::vector<Operand>& arguments) const {
    const Function* best = nullptr;
    int least = 0;
    for (const auto& function : node.callees) {
        std::optional<int> total;
        if (function->parameters.size() == arguments.size()) total = 0;
        for (std::size_t n = 0; total && n < arguments.size(); ++n) {
            const std::optional<int> fit = misfit(function->parameters[n], arguments[n]);
            total = fit ? std::optional(*total + *fit) : std::nullopt;
        }
        if (total && (best == nullptr || *total < least)) {
            best = function.get();
            least = *total;
        }
    }
    if (best != nullptr) return *best;

    std::vector<std::string> given;
    given.reserve(arguments.size());
    for (const Operand& argument : arguments) given.push_back(argument.type().name + (argument.is_pointer ? "*" : ""));
    std::vector<std::string> known;
    known.reserve(node.callees.size());
    for (const auto& function : node.callees) known.push_back(signature(*function));
    mistake("{} cannot take ({}); there is {}", node.text, fmt::join(given, ", "), fmt::join(known, " and "));
}

/// The variable that a parameter, or a local pointer, becomes.
Operand Tracer::bind(const Declaration& declared, Operand argument) {
    if (!by_reference(declared)) {
        argument = allocate(convert(read(argument), declared.type));
    } else if (!misfit(declared, argument)) {
        mistake("expected {}, got {}{}", declared.type_text(), argument.type().name, argument.is_pointer ? "*" : "");
    } else if (!argument.is_place()) {
        argument = allocate(argument.value);
    } else if (argument.is_const && !declared.is_const && in_users_code()) {
        mistake("this is read-only here, so {} must be const", quote(declared.name));
    }
    argument.is_const = declared.is_const;
    return argument;
}

Value Tracer::invoke(const Function& function, const std::vector<Operand>& arguments) {
    const std::size_t outer_cells = cells_.size();
    calls_.insert(function.result.name);
    Frame frame{&function};
    for (std::size_t n = 0; n < arguments.size(); ++n) {
        frame.variables.emplace_back(function.parameters[n].name, bind(function.parameters[n], arguments[n]));
    }
    const TypePtr& type = function.result.type;
    frame.entered = running();
    if (!type->scalars.empty()) {
        frame.result = allocate({type, std::vector(type->scalars.size(), no_id)});
    }
    frame.returned_cell = cells_.size();
    cells_.push_back({code_.truth(false), no_id});

    Frame* const outer = std::exchange(frame_, &frame);
    const Location called_from = where_;
    if (function.is_users) where_ = function.where;
    execute(function.body);
    const bool has_result = frame.result.is_place() ? cells_[frame.result.choices.front().cell].value != no_id
                                                    : !frame.result.value.parts.empty();
    if (!type->is(Kind::none) && (code_.known(running()) != 0U || !has_result)) {
        mistake("{} can reach its end without returning a value", function.result.name);
    }
    Value result = read(frame.result);
    where_ = called_from;
    frame_ = outer;
    running() = frame.entered;
    cells_.resize(outer_cells);
    return result;
}

void Tracer::run(const Function& function) {
    std::vector<Operand> arguments;
    for (const Declaration& parameter : function.parameters) {
        arguments.push_back(allocate(unknown(parameter.type, static_cast<std::uint32_t>(arguments.size()))));
        arguments.back().is_pointer = parameter.is_pointer;
    }
    const std::vector<Cell> before = cells_;
    invoke(function, arguments);

    for (std::uint32_t argument = 0; argument < arguments.size(); ++argument) {
        if (function.parameters[argument].is_const) continue;
        const std::vector<Kind>& scalars = arguments[argument].type().scalars;
        for (std::uint32_t word = 0; word < scalars.size(); ++word) {
            const std::size_t cell = arguments[argument].choices.front().cell + word;
            Id value = cells_[cell].value;
            if (value == before[cell].value) continue;
            if (scalars[word] != Kind::real) {
                value = code_.apply(Op::from_bits, convert_scalar(value, scalars[word], Kind::integer));
            }
            code_.append({Op::output, Lane::none, {value, no_id, no_id}, word, argument});
        }
    }
    const Id fault = cells_[fault_cell].value;
    const Id faulted = convert_scalar(fault, Kind::integer, Kind::boolean);
    guarded(faulted, [&] {
        code_.apply(Op::send_highest, code_.word(0), fault, faulted);
        return Value{};
    });
}

}  // namespace shoal::compiler
