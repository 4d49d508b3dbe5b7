// Does a sample of a load's real work on one device, a batch at a time and with nothing overlapped, to time it.
#pragma once

#include "study/backlog.hpp"
#include "study/crew.hpp"
#include "study/workload.hpp"

namespace shoal {

struct Timing {
    std::size_t worlds = 0;
    double agent_steps = 0;
    Spent spent;

    [[nodiscard]] double rate() const { return agent_steps / spent.total(); }
};

/// The steps of an episode, cut to about so many agent-steps; to fewer in a large world, where each may see more.
int steps_within(const Scenario& scenario, double agent_steps);

class Trial {
public:
    /// An episode of more than `most_agent_steps` is timed by its beginning.
    Trial(const Load& load, Programs& programs, std::size_t device_memory_bytes, double most_agent_steps);

    /// Breeds and scores so many worlds. Runs of fresh seeds supply them, or random genomes if nothing evolves.
    Timing time(std::size_t worlds);

    [[nodiscard]] const Crew& crew() const { return crew_; }
    [[nodiscard]] const Program& program() const { return program_; }
    [[nodiscard]] Evaluator& evaluator() { return evaluator_; }

private:
    Crew crew_;
    const Program& program_;
    Evaluator evaluator_;
    std::vector<Setting> settings_;
    std::vector<Lineup> lineups_;
    Runs runs_;
    std::uint32_t seed_ = 0;  ///< of the next run
    Backlog backlog_;
    Batch batch_;
};

}  // namespace shoal
