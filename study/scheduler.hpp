// Keeps a device full. One thread, with the host's others to help it, breeds the next slice of worlds and packs it;
// streams take slices to the device and wait for them. So breeding overlaps evaluation, even within one generation.
#pragma once

#include <condition_variable>
#include <deque>
#include <thread>

#include "sim/evaluator.hpp"
#include "study/run.hpp"

namespace shoal {

/// How many streams suit a device, and the budget of each.
struct Crew {
    Crew(const Device& device, std::size_t memory_bytes);

    /// The most worlds for one stream to take, out of so many in the present rounds of all runs.
    [[nodiscard]] std::size_t share(const Layout& layout, std::size_t worlds, std::size_t under_way = SIZE_MAX) const;

    std::size_t streams = 1;
    std::size_t units = 1;
    Budget budget;
};

class Scheduler {
public:
    /// Compiles what the runs need, and sets to work.
    Scheduler(const Runs& runs, Device& device, Programs& programs, std::size_t memory_bytes);
    Scheduler(const Scheduler&) = delete;
    Scheduler& operator=(const Scheduler&) = delete;
    ~Scheduler() { stop(); }

    /// Whether the work has ended, by finishing or by failing, within this time.
    bool wait(double seconds);

    /// Abandons the worlds on the device, and leaves every run at the end of its last round.
    void stop();

    [[nodiscard]] double agent_steps() const { return agent_steps_; }

    // Ask for these after `stop`.
    [[nodiscard]] std::exception_ptr failure() const { return failure_; }
    [[nodiscard]] std::size_t launches() const;
    [[nodiscard]] std::size_t device_bytes() const;
    [[nodiscard]] double kernel_seconds() const { return clock_.seconds(); }

private:
    /// Some of the worlds of a run's present round.
    struct Slice {
        Run* run = nullptr;
        std::size_t first = 0;
        std::size_t count = 0;
        std::size_t row = 0;  ///< in the stream's worlds
    };

    /// The runs that share a kernel.
    struct Group {
        const Program* program = nullptr;
        std::deque<Slice> waiting = {};
        std::size_t worlds = 0;  ///< in their present rounds
    };

    struct Stream {
        Stream(Device& device, const Budget& budget) : evaluator(device, budget) {}

        enum class State { idle, loaded, scored } state = State::idle;
        std::condition_variable wakes;
        Evaluator evaluator;
        Group* group = nullptr;
        std::vector<Slice> slices;
        std::vector<World> worlds;
        Scores scores;
    };

    void guard(const std::function<void()>& work);
    void conduct();
    void drive(Stream& stream);
    static void enqueue(Group& group, Run& run);
    void load(Stream& stream, Group& group, std::size_t under_way);
    void collect(Stream& stream);

    Crew crew_;
    BusyClock clock_;
    std::vector<Group> groups_;  ///< the conducting thread's alone
    std::deque<Stream> streams_;

    std::mutex mutex_;  ///< over the streams' states, and the two below
    bool ended_ = false;
    std::exception_ptr failure_;
    std::condition_variable scored_;
    std::condition_variable ending_;
    std::atomic<bool> stopping_ = false;
    std::atomic<double> agent_steps_ = 0;
    std::vector<std::jthread> threads_;
};

}  // namespace shoal
