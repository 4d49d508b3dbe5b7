#pragma once

#include "sim/model.hpp"

namespace shoal {

/// Finds each phase's functions in the rules and fills in the statements that call them.
/// A function lists only the parameters that it needs, in any order; they are matched by name.
void bind_hooks(Model& model);

}  // namespace shoal
