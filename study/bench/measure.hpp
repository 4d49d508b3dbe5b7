// Times an experiment on a device, over a range of batch sizes.
#pragma once

#include "study/bench/benchmark.hpp"
#include "study/devices.hpp"
#include "study/workload.hpp"

namespace shoal {

class Bench {
public:
    /// Batches double until one takes `longest_seconds`.
    Bench(const Experiment& experiment, std::size_t device_memory_bytes, double longest_seconds);

    /// With no devices yet.
    [[nodiscard]] Benchmark describe() const;

    /// The CPU with one thread also breeds on one.
    [[nodiscard]] DeviceFigures measure(const ChosenDevice& chosen) const;

private:
    [[nodiscard]] std::vector<BatchFigures> time_batches(Programs& programs) const;
    [[nodiscard]] std::string bits_of(Programs& programs) const;

    const Experiment& experiment_;
    Workload workload_;
    Scenario scenario_;  ///< of the heaviest load, with the steps that are timed
    std::size_t device_memory_bytes_;
    double longest_seconds_;
};

}  // namespace shoal
