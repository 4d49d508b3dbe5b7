// Runs worlds on a device, in launches that are bounded in time and memory.
#pragma once

#include <array>
#include <atomic>
#include <functional>
#include <map>
#include <span>

#include "core/random.hpp"
#include "sim/program.hpp"

namespace shoal {

/// One episode to run. It points at its scenario and genomes, which outlive the evaluation.
struct World {
    const Scenario* scenario = nullptr;
    RandomKey episode;
    std::array<const float*, max_species> genomes{};  ///< by species, as its controller decodes them
};

World make_world(const Scenario& scenario, const RandomKey& episode, const std::vector<std::vector<float>>& programs);

/// For each world, its fitness and then the model's metrics.
struct Scores {
    std::size_t columns = 0;
    std::vector<float> values;

    [[nodiscard]] std::span<const float> of(std::size_t world) const {
        return std::span(values).subspan(world * columns, columns);
    }

    void append(const Scores& more);

    /// Appends to `means` the mean of each column over `count` worlds.
    void append_means(std::size_t first, std::size_t count, std::vector<float>& means) const;
};

/// Thrown between launches once `Budget::stop` is set.
class Stopped : public std::exception {};

/// No choice here changes a result.
struct Budget {
    std::size_t memory_bytes = 0;  ///< 0: what suits the device
    double launch_seconds = 0.1;   ///< short enough for a display's watchdog, and for Ctrl-C
    const std::atomic<bool>* stop = nullptr;
};

class Evaluator {
public:
    Evaluator(Device& device, const Budget& budget);

    /// The worlds' scenarios all have the program's shape. A fault in the rules is refused with its line.
    Scores evaluate(const Program& program, std::span<const World> worlds);

    /// Sees the world's store, which it may change, after set-up (step 0) and after each step.
    /// It returns whether it wants to see the next.
    using Observer = std::function<bool(int step, std::span<float> store)>;
    Scores observe(const Program& program, const World& world, const Observer& observer);

    /// How many worlds of this many steps go into one launch, going by the launches so far.
    std::size_t worlds_per_launch(const Program& program, int steps);

    [[nodiscard]] std::size_t launches() const { return launches_; }
    [[nodiscard]] std::size_t peak_bytes() const { return peak_bytes_; }

private:
    using Sizes = std::array<std::size_t, buffer_count>;

    static Sizes bytes_per_world(const Layout& layout);
    double& step_seconds(const Program& program);
    [[nodiscard]] double waves(const Layout& layout, std::size_t worlds) const;
    void upload(const Layout& layout, std::span<const World> worlds, bool pauses);
    void download(const Layout& layout, std::span<const World> worlds, Scores& scores);
    void reserve(const Sizes& sizes);
    void advance(const Program& program, std::size_t worlds, int first_step, int last_step, int stages);
    void launch(const Program& program, std::size_t worlds, int first_step, int last_step, int stages);

    DeviceInfo info_;
    Budget budget_;
    std::unique_ptr<Queue> queue_;
    Sizes allocated_{};
    std::vector<std::uint32_t> jobs_;
    std::vector<float> data_;
    std::map<const Module*, double> step_seconds_;  ///< for one step of one block on each of the device's units
    std::size_t launches_ = 0;
    std::size_t peak_bytes_ = 0;
};

}  // namespace shoal
