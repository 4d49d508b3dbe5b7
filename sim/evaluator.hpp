// Runs worlds on a device, in launches that are bounded in time and memory.
#pragma once

#include <array>
#include <atomic>
#include <functional>
#include <map>
#include <span>
#include <utility>

#include "core/waiting.hpp"
#include "sim/cargo.hpp"
#include "sim/program.hpp"

namespace shoal {

/// Thrown between launches once `Budget::stop` is set.
class Stopped : public std::exception {};

/// No choice here changes a result.
struct Budget {
    std::size_t memory_bytes = 0;  ///< 0: what suits the device
    double launch_seconds = 0.1;   ///< short enough for a display's watchdog, and for Ctrl-C
    const std::atomic<bool>* stop = nullptr;
    BusyClock* clock = nullptr;       ///< runs during launches
    std::function<void()> poll = {};  ///< called before each launch; it may throw, to abandon the work
};

/// Where the time went, in seconds. Allocating is left out, since it happens once.
struct Spent {
    double breeding = 0;  ///< all the host's work; for an evaluator, that is packing
    double upload = 0;
    double kernel = 0;
    double download = 0;

    [[nodiscard]] double total() const { return breeding + upload + kernel + download; }
};

class Evaluator {
public:
    Evaluator(Device& device, Budget budget);

    /// The worlds' scenarios all have the program's shape. A fault in the rules is refused with its line.
    Scores evaluate(const Program& program, std::span<const World> worlds);

    /// The same in parts. `load` packs the first worlds, on the host's threads, and `finish` does the rest.
    /// They may be `among` more, which others give the device at about the same time.
    void load(const Program& program, std::span<const World> worlds, std::size_t among = 0);
    Scores finish();
    /// Does as much of the rest as it can without waiting for a device that runs apart.
    std::optional<Scores> carry_on();
    [[nodiscard]] bool runs_apart() const { return queue_->runs_apart(); }

    /// Sees the world's store, which it may change, after set-up (step 0) and after each step.
    /// It returns whether it wants to see the next.
    using Observer = std::function<bool(int step, std::span<float> store)>;
    Scores observe(const Program& program, const World& world, const Observer& observer);

    /// How many worlds of this many steps make a launch of the right length, going by the launches so far.
    std::size_t worlds_per_launch(const Program& program, int steps);

    /// Since this was last asked.
    Spent take_spent() { return std::exchange(spent_, {}); }

    [[nodiscard]] std::size_t launches() const { return launches_; }
    [[nodiscard]] std::size_t peak_bytes() const { return peak_bytes_; }

private:
    using Sizes = std::array<std::size_t, buffer_count>;

    double& step_seconds(const Program& program);
    [[nodiscard]] double waves(const Layout& layout, std::size_t worlds) const;
    [[nodiscard]] int fullness() const;
    void pack(bool must_pause);
    void upload();
    void download();
    void reserve(Sizes sizes);
    void start(int last_step, int stages);
    void start_next();
    bool has_ended();

    DeviceInfo info_;
    Budget budget_;
    std::unique_ptr<Queue> queue_;
    Sizes allocated_{};
    const Program* program_ = nullptr;
    std::span<const World> part_;  ///< that is packed
    std::span<const World> rest_;
    std::size_t among_ = 0;
    bool pauses_ = false;
    Cargo cargo_;
    Scores scores_;  ///< of the parts before this one
    struct {
        Launch launch;  ///< the latest for this part; it has no blocks before the first
        Stopwatch since;
    } latest_;
    std::map<const Module*, double> step_seconds_;  ///< for one step of one block on each of the device's units
    Spent spent_;
    std::size_t launches_ = 0;
    std::size_t peak_bytes_ = 0;
};

}  // namespace shoal
