#include "sim/compiler/lower.hpp"

#include <algorithm>

#include "sim/compiler/tracer.hpp"

namespace shoal::compiler {

std::pair<int, std::string> describe_fault(std::uint32_t code) {
    const auto line = static_cast<int>(code / fault_kinds);
    switch (static_cast<Fault>(code % fault_kinds)) {
        case Fault::index: return {line, "an index or an id is out of range"};
        case Fault::division: return {line, "an integer is divided by zero"};
        case Fault::endless_loop:
            return {line, fmt::format("this loop is still going after {} turns", most_loop_turns)};
        default: return {line, "a requirement does not hold"};
    }
}

std::string print_function(const std::string& name, const Function& like, const Code& code) {
    std::string text = fmt::format("SH_FN void {}(const sh_team* team", name);
    for (std::size_t n = 0; n < like.parameters.size(); ++n) {
        text += fmt::format(", {}sh_real* a{}", like.parameters[n].is_const ? "const " : "", n);
    }
    return text + ") {\n" + print(code, find_live(code)) + "}\n";
}

Lowered lower(const Function& function, int worth_skipping, const std::string& name) {
    Tracer tracer(function.where, worth_skipping);
    tracer.run(function);
    const Code& code = tracer.code();
    const std::vector<bool> live = find_live(code);

    Lowered lowered{print_function(name, function, code), tracer.calls(), changed_words(code)};
    for (Id id = 0; id < code.size(); ++id) {
        if (!live[static_cast<std::size_t>(id)]) continue;
        lowered.cost += cost_of(code[id].op);
        lowered.can_fault |= code[id].op == Op::send_highest && code.known(code[id].in[0]) == 0U;
    }
    return lowered;
}

void check_function(const Function& function) {
    const auto is_generic = [](const Declaration& parameter) { return !parameter.type->is_complete(); };
    if (std::ranges::none_of(function.parameters, is_generic)) Tracer(function.where).run(function);
}

void check_constant(const Node& value, const std::string& source) {
    Tracer({source, value.line}).evaluate(value);
}

std::int32_t constant_integer(const Node& expression, const std::string& source) {
    const Location where{source, expression.line};
    Tracer tracer(where);
    const Value value = tracer.evaluate(expression);
    const auto known = value.type->is_whole() ? tracer.code().known(value.parts.front()) : std::nullopt;
    if (!known) refuse_at(where, "expected a constant whole number");
    return static_cast<std::int32_t>(*known);
}

}  // namespace shoal::compiler
