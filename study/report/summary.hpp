#pragma once

#include "study/pages/json.hpp"
#include "study/saved/results.hpp"

namespace shoal {

/// What the report plots and tests: a panel for each species and objective, with a group in it for each setting.
/// Its size is bounded by averaging long curves over windows, and by leaving out the fronts and grids that do not fit.
Json summarise(const std::vector<Group>& groups, const std::vector<std::string>& metrics);

}  // namespace shoal
