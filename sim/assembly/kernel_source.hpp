#pragma once

#include <string>

#include "sim/assembly/layout.hpp"

namespace shoal {

/// The model's rules, its controllers and the frame that calls them, as one text for any dialect.
std::string kernel_source(const Scenario& scenario, const Layout& layout);

}  // namespace shoal
