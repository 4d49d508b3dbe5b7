// A kernel's text as it grows, and the rules that are lowered into it.
#pragma once

#include "sim/assembly/declarations.hpp"
#include "sim/compiler/lower.hpp"

namespace shoal {

struct KernelText {
    [[nodiscard]] const compiler::Function& function(const std::string& name) const {
        return *scope.functions.at(name).front();
    }

    compiler::Lowered add(const std::string& name, compiler::Lowered lowered) {
        text += fmt::format("\n#line 1 \"{}\"\n{}", name, lowered.source);
        calls.insert(lowered.calls.begin(), lowered.calls.end());
        can_fault |= lowered.can_fault;
        return lowered;
    }

    compiler::Lowered lower(const std::string& name) {
        return add(name, compiler::lower(function(name), compiler::usually_worth_skipping, name));
    }

    compiler::Scope scope;
    std::string text = {};
    std::set<std::string> calls = {};  ///< by the current phase
    bool can_fault = false;
};

}  // namespace shoal
