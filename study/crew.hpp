// How much of the work a device takes at a time. No choice here changes a result.
#pragma once

#include "sim/evaluator.hpp"

namespace shoal {

/// Counts of worlds.
struct Demand {
    std::size_t in_rounds = 0;  ///< the present ones, of all runs that share the kernel
    std::size_t waiting = 0;
    std::size_t under_way = 0;  ///< on all devices
};

/// A device that asks for work.
struct Claim {
    double share = 1;         ///< of the speed of all the devices
    bool is_fastest = true;   ///< so that it never idles while worlds wait
    double least_worlds = 0;  ///< that it could score in the time of its quickest launch
    std::size_t in_hand = 0;  ///< worlds under way on it

    /// The worlds that it should yet take, for all devices to finish together.
    [[nodiscard]] double due(const Demand& demand) const;

    /// Not if the others would finish sooner without it. One that is at work already has no launch to wait for.
    [[nodiscard]] bool would_help(const Demand& demand) const {
        return in_hand > 0 ? due(demand) > 0 : is_fastest || due(demand) >= least_worlds;
    }
};

/// The streams that suit a device, and the budget of each.
struct Crew {
    Crew(const DeviceInfo& device, std::size_t memory_bytes);

    /// Worlds that give each of the device's units one block.
    [[nodiscard]] std::size_t wave(const Layout& layout) const;

    /// The most worlds for one stream to take now.
    [[nodiscard]] std::size_t batch(const Layout& layout, const Claim& claim, const Demand& demand) const;

    std::size_t streams = 1;
    std::size_t units = 1;
    Budget budget;
};

}  // namespace shoal
