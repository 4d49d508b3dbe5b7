// How many threads share a world, and how many worlds a block. No choice changes a result.
#pragma once

#include "sim/assembly/layout.hpp"

namespace shoal {

constexpr int largest_team = 1024;  ///< for very large worlds, so that fewer of them share a GPU's cache at once

constexpr int divide_up(int value, int by) {
    return (value + by - 1) / by;
}

constexpr int round_up(int value, int to) {
    return divide_up(value, to) * to;
}

/// Sets `team`, `worlds_per_block` and `most_registers`, once the store is laid out.
void choose_team(Layout& layout, const Scenario& scenario, const DeviceLimits& limits);

}  // namespace shoal
