// The worlds that wait to be scored, of runs that share a kernel.
#pragma once

#include <deque>

#include "study/run.hpp"

namespace shoal {

/// Worlds that go to a device together.
struct Batch {
    /// Some of the worlds of a run's present round.
    struct Slice {
        Run* run = nullptr;
        std::size_t first = 0;
        std::size_t count = 0;
        std::size_t row = 0;  ///< in `worlds`
    };

    std::vector<Slice> slices;
    std::vector<World> worlds;

    [[nodiscard]] double agent_steps() const;
};

/// Runs wait in turn, so they end together and a device stays full to the last.
class Backlog {
public:
    /// The run has work, and outlives this.
    void add(Run& run);

    [[nodiscard]] std::size_t waiting() const { return waiting_; }
    /// The worlds in the runs' present rounds, whether waiting, under way or scored.
    [[nodiscard]] std::size_t in_rounds() const { return in_rounds_; }
    /// That of the next world. One is waiting.
    [[nodiscard]] const Scenario& scenario() const { return slices_.front().run->setting().scenario; }

    /// Fills `batch` with the next worlds, at most so many, and breeds what they need on the host's threads.
    void take(std::size_t most, Batch& batch);

    /// For a batch that was not scored: its worlds are the next to go.
    void put_back(const Batch& batch);

    /// A run whose round this completes joins the end of the queue with its next.
    void tell(const Batch& batch, const Scores& scores);

private:
    std::deque<Batch::Slice> slices_;
    std::size_t waiting_ = 0;
    std::size_t in_rounds_ = 0;
};

}  // namespace shoal
