// Chooses how a phase's agents go through those that they see. No choice but the search by cell changes a result.
#pragma once

#include "sim/assembly/kernel_text.hpp"

namespace shoal {

/// The statements that call what was added.
struct Gathers {
    std::string preparation;  ///< for the whole team, before the phase
    std::string calls;
};

/// `blanks` are the phase's. Its `begin` may be run more than once unless `begin_sends`.
Gathers add_gathers(KernelText& kernel, const Scenario& scenario, const Layout& layout, const AgentPhase& phase,
                    const std::string& phase_name, const Blanks& blanks, bool begin_sends);

}  // namespace shoal
