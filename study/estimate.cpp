#include "study/estimate.hpp"

#include <algorithm>
#include <cmath>

#include "study/trial.hpp"

namespace shoal {
namespace {

/// A slow model on one thread does about this many, so an episode cut to them fits in the time.
constexpr double agent_steps_a_second = 2e6;
constexpr double most_worlds = 1 << 17;

/// The median of some batches that are as large as the load's would be, or else large enough to fill the device.
Timing time_full_batch(Trial& trial, const Timing& least, std::size_t at_once, double seconds) {
    const Stopwatch total;
    Timing timing = least;
    while (timing.worlds < at_once &&
           (timing.spent.kernel < 3 * least.spent.kernel || timing.spent.total() < seconds / 16)) {
        timing = trial.time(std::min(timing.worlds * 4, at_once));
    }
    std::vector<Timing> timings = {timing};
    // More repeats would make the trial longer than a small study.
    while (total.seconds() < seconds && timings.size() < 25) timings.push_back(trial.time(timing.worlds));
    std::ranges::sort(timings, {}, &Timing::rate);
    return timings[timings.size() / 2];
}

void add_load(Estimate& sum, const Load& load, Programs& programs, std::size_t device_memory_bytes, double seconds) {
    Trial trial(load, programs, device_memory_bytes, seconds * agent_steps_a_second);
    const Layout& layout = trial.program().layout;
    const auto at_once = static_cast<std::size_t>(std::min(load.at_once, most_worlds));
    const std::size_t wave = std::min(trial.crew().wave(layout), at_once);
    (void)trial.time(wave);  // the first launch also loads the kernel
    const Timing least = trial.time(wave);
    const Timing full = time_full_batch(trial, least, at_once, seconds);

    const double batches = load.worlds / static_cast<double>(full.worlds);
    const Spent spent{full.spent.breeding * batches, full.spent.upload * batches,
                      full.spent.kernel * load.agent_steps / full.agent_steps, full.spent.download * batches};
    const auto all = static_cast<std::size_t>(load.at_once);
    const auto batch = static_cast<double>(std::min(all, trial.crew().batch(layout, {.in_hand = all}, {all, all})));
    // A generation in several batches hides most of the shorter stages behind the longest.
    const double longest = std::max({spent.breeding, spent.upload, spent.kernel});
    const double taken = longest + (spent.total() - longest) / std::max(load.at_once / batch / 2, 1.0);

    sum.worlds += load.worlds;
    sum.agent_steps += load.agent_steps;
    sum.seconds += taken;
    sum.launches +=
        std::ceil(std::max({load.worlds / batch, load.rounds, spent.kernel / trial.crew().budget.launch_seconds}));
    sum.device_bytes = std::max(sum.device_bytes, trial.evaluator().peak_bytes() * trial.crew().streams);
    sum.least_worlds = std::max({sum.least_worlds, static_cast<double>(wave),
                                 static_cast<double>(full.worlds) * least.spent.kernel / full.spent.kernel});
}

}  // namespace

Estimate estimate(std::span<const Load> workload, Programs& programs, std::size_t device_memory_bytes, double seconds) {
    Estimate sum;
    for (const Load& load : workload) {
        add_load(sum, load, programs, device_memory_bytes, seconds / static_cast<double>(workload.size()));
    }
    return sum;
}

}  // namespace shoal
