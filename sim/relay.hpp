// Runs many worlds on one device, and lays out each part of them while a GPU is running the part before.
#pragma once

#include "sim/evaluator.hpp"

namespace shoal {

class Relay {
public:
    Relay(Device& device, Budget budget);

    /// Fills in the worlds from the number `first` on.
    using LayOut = std::function<void(std::size_t first, std::span<World> worlds)>;

    /// As `Evaluator::evaluate`, but only a few parts' worlds exist at once.
    Scores evaluate(const Program& program, std::size_t count, const LayOut& lay_out);

private:
    struct Runner {
        std::optional<Evaluator> evaluator;
        std::vector<World> worlds;
        std::optional<Scores> scores;  ///< none while it runs
    };

    Scores run(const Program& program, std::size_t count, const LayOut& lay_out);

    Device& device_;
    Budget budget_;
    std::vector<Runner> runners_;
};

}  // namespace shoal
