// A guess at the speed of a GPU that is not present. Nothing here is a measurement.
#pragma once

#include "study/bench/benchmark.hpp"

namespace shoal {

struct AbsentCard {
    std::string name;
    double cores = 0;
    double clock_hz = 0;
};

/// From "k40", "gtx780", or cores and megahertz as in "2880@745".
AbsentCard read_card(std::string_view text);

/// The cards that have names, less any that these benchmarks have measured.
std::vector<AbsentCard> cards_not_in(std::span<const Benchmark> benchmarks);

/// Scales a measured kernel's rate by cores times clock.
class Scaling {
public:
    /// From the fastest GPU whose cores are known, or else from one CPU thread. Nothing if there is neither.
    static std::optional<Scaling> from(std::span<const Benchmark> benchmarks);

    /// Agent-steps a second when it is full: the least and the most to expect.
    [[nodiscard]] std::pair<double, double> rates(const AbsentCard& card) const;

    /// The method, in words.
    std::string method;

private:
    double low_ = 0;  ///< agent-steps for each cycle of a core
    double high_ = 0;
};

}  // namespace shoal
