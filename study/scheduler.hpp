// Keeps a device full. Each worker takes runs that share a kernel, evaluates their worlds together and
// breeds; with two workers, one breeds while the other's worlds are on the device.
#pragma once

#include <condition_variable>
#include <deque>
#include <thread>

#include "study/run.hpp"

namespace shoal {

/// How many workers suit a device, and the budget of each.
struct Crew {
    Crew(const Device& device, std::size_t runs, std::size_t memory_bytes);

    std::size_t workers = 1;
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

    /// Abandons the worlds on the device, and leaves every run as it last was.
    void stop();

    /// What ended the work early, if anything did. Ask after `stop`.
    [[nodiscard]] std::exception_ptr failure() const { return failure_; }

    [[nodiscard]] double agent_steps() const { return agent_steps_; }
    [[nodiscard]] std::size_t launches() const;
    [[nodiscard]] std::size_t device_bytes() const;

private:
    struct Group {
        const Program* program = nullptr;
        std::deque<Run*> waiting = {};
        std::size_t live = 0;  ///< waiting, or with a worker
    };

    struct Batch {
        Group* group = nullptr;
        std::vector<Run*> runs;
        std::vector<std::size_t> firsts;  ///< each run's first world
        std::vector<World> worlds;
    };

    void work(Evaluator& evaluator);
    bool take(Evaluator& evaluator, Batch& batch);
    void give_back(const Batch& batch);

    std::vector<Group> groups_;
    std::deque<Evaluator> evaluators_;
    std::mutex mutex_;
    std::condition_variable changed_;
    std::size_t live_ = 0;
    std::exception_ptr failure_;
    std::atomic<bool> stopping_ = false;
    std::atomic<double> agent_steps_ = 0;
    std::vector<std::jthread> workers_;
};

}  // namespace shoal
