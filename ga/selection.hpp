#pragma once

#include "core/options.hpp"
#include "ga/luck.hpp"

namespace shoal {

/// The best place of `entrants` drawn with replacement from `count`. `parent` tells apart one child's tournaments.
std::size_t tournament(std::size_t count, std::size_t entrants, std::size_t parent, const Luck& luck);

/// Draws parents from one group.
class Selection {
public:
    static std::vector<Option> options();

    /// The group's fitnesses are finite and sorted, best first. There is at least one.
    Selection(const Settings& settings, std::span<const float> fitness, bool maximise);

    /// A place in the group.
    [[nodiscard]] std::size_t operator()(std::size_t parent, const Luck& luck) const;

private:
    std::size_t eligible_;
    std::size_t entrants_ = 1;
    std::vector<double> wheel_;  ///< running totals of the weights, for the kinds that have them
};

}  // namespace shoal
