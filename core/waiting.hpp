// Waiting for devices, and adding up how long they work.
#pragma once

#include <map>
#include <mutex>

#include "core/stopwatch.hpp"

namespace shoal {

/// The pauses between two looks at something that is under way. A sleeping thread takes some 0.1 ms to wake, so it
/// stays awake at first, and then sleeps for a small share of the time so far.
class Patience {
public:
    void pause() const;

private:
    Stopwatch waiting_;
};

/// Adds up the time during which anything is at work, from spells that overlap and are reported a little out of order.
class BusyClock {
public:
    /// `since` was started as the spell began.
    void add(const Stopwatch& since, double seconds);
    [[nodiscard]] double seconds() const;

private:
    mutable std::mutex mutex_;
    Stopwatch clock_;
    std::map<double, double> spells_;  ///< the latest, apart from each other: their ends by their beginnings
    double earlier_seconds_ = 0;
};

}  // namespace shoal
