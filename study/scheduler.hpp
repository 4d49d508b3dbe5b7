// Keeps devices full. One thread, with the host's others to help it, breeds the next batch of worlds, packs it and
// sets it going on a stream. So breeding overlaps evaluation, even within one generation.
#pragma once

#include <condition_variable>
#include <future>
#include <thread>

#include "study/backlog.hpp"
#include "study/crew.hpp"
#include "study/devices.hpp"
#include "study/manifest.hpp"

namespace shoal {

class Scheduler {
public:
    /// Sets to work. The devices come fastest first.
    Scheduler(std::span<Run* const> runs, std::span<const ChosenDevice> devices, std::size_t memory_bytes);
    Scheduler(const Scheduler&) = delete;
    Scheduler& operator=(const Scheduler&) = delete;
    ~Scheduler() { stop(); }

    /// Whether the work has ended, by finishing or by failing, within this time. It fails when the last device does.
    bool wait(double seconds);

    /// Abandons the worlds on the devices, and leaves every run at the end of its last round.
    void stop();

    [[nodiscard]] double agent_steps() const { return agent_steps_; }
    [[nodiscard]] std::vector<Contribution> contributions() const;

    // Ask for these after `stop`.
    [[nodiscard]] std::exception_ptr failure() const { return failure_; }
    [[nodiscard]] std::size_t launches() const;
    [[nodiscard]] std::size_t device_bytes() const;
    [[nodiscard]] double kernel_seconds() const { return clock_.seconds(); }

private:
    struct Worker {
        const ChosenDevice& chosen;
        Crew crew;
        Contribution done;
        std::size_t in_hand = 0;  ///< worlds
    };

    struct Stream {
        explicit Stream(Worker& of) : worker(of) {}

        /// A device that does not run apart gets a thread, unless there is nothing else to do.
        void start(bool may_wait);
        /// Whether its batch has scores or has failed. It keeps the device at work meanwhile.
        bool is_over();

        Worker& worker;
        std::unique_ptr<Evaluator> evaluator;  ///< made when first needed
        Backlog* backlog = nullptr;            ///< of its batch; null while it is idle
        Batch batch;
        std::optional<Scores> scores;
        std::string failure;
        std::future<Scores> on_thread;
    };

    void conduct();
    [[nodiscard]] std::vector<Worker*> active_workers();
    bool hand_out();
    static void load(Stream& stream, Backlog& backlog, const Claim& claim, const Demand& demand);
    void collect(Stream& stream);

    BusyClock clock_;
    std::vector<Backlog> backlogs_;  ///< the conducting thread's alone
    std::deque<Worker> workers_;
    std::deque<Stream> streams_;

    mutable std::mutex mutex_;  ///< over the workers' contributions and the two below
    bool ended_ = false;
    std::exception_ptr failure_;
    std::condition_variable ending_;
    std::atomic<bool> stopping_ = false;
    std::atomic<double> agent_steps_ = 0;
    std::jthread conductor_;
};

}  // namespace shoal
