// All that a model's rules may name: the library, and the structs and functions that model.yaml implies.
#pragma once

#include "sim/assembly/layout.hpp"
#include "sim/assembly/templates.hpp"
#include "sim/compiler/syntax.hpp"

namespace shoal {

/// Put before the name of each of the user's functions when Shoal's own code calls it.
constexpr std::string_view users_prefix = "sh_rule_";

/// The scope for Shoal's own code: the library, the declarations, and the user's functions under their prefix.
compiler::Scope parse_rules(const Model& model, const std::vector<SpeciesLayout>& layout);

/// Adds a template that is written in the rule language.
void add_glue(compiler::Scope& scope, std::string_view path, const std::vector<Blank>& blanks = {});

/// What any template that concerns a species may use, after `more`.
std::vector<Blank> species_blanks(const Species& species, const SpeciesLayout& layout, std::vector<Blank> more = {});

/// The same for one of its inboxes.
std::vector<Blank> inbox_blanks(const Species& species, const SpeciesLayout& layout, std::size_t index);

/// The rule language's expression for a quantity, given `world`.
std::string quantity_source(const Quantity& quantity);

}  // namespace shoal
