// The bins by which a gather passes over those who are out of reach (sim/kernel/bins.h).
#pragma once

#include "sim/assembly/kernel_text.hpp"

namespace shoal {

struct Bins {
    Blanks blanks;          ///< for sim/kernel/gather_culled.h, also if there are none
    std::string call = {};  ///< that makes them
    int words = 0;          ///< of scratch
};

/// `blanks` are the gather's.
Bins add_bins(KernelText& kernel, const Scenario& scenario, const Layout& layout, const AgentPhase& phase,
              const Sight& sight, const std::string& gather, const Blanks& blanks, int scratch_at);

/// The share of the others that may be near to any one lane, beyond which a plain scan is quicker than a culled one.
double most_near(const Layout& layout, int others, int pair_cost);

}  // namespace shoal
