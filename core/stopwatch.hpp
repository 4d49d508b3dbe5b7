#pragma once

#include <chrono>
#include <mutex>

namespace shoal {

class Stopwatch {
public:
    [[nodiscard]] double seconds() const { return std::chrono::duration<double>(Clock::now() - start_).count(); }

private:
    using Clock = std::chrono::steady_clock;
    Clock::time_point start_ = Clock::now();
};

/// Adds up the time during which any of several threads is busy.
class BusyClock {
public:
    /// For as long as it lasts. The clock may be null.
    class Busy {
    public:
        explicit Busy(BusyClock* clock) : clock_(clock) { change(1); }
        Busy(const Busy&) = delete;
        Busy& operator=(const Busy&) = delete;
        ~Busy() { change(-1); }

    private:
        void change(int by) {
            if (clock_ == nullptr) return;
            const std::scoped_lock lock(clock_->mutex_);
            if (clock_->busy_ > 0) clock_->seconds_ += clock_->since_.seconds();
            clock_->since_ = {};
            clock_->busy_ += by;
        }

        BusyClock* clock_;
    };

    /// Ask when no thread is busy.
    [[nodiscard]] double seconds() const { return seconds_; }

private:
    std::mutex mutex_;
    Stopwatch since_;
    int busy_ = 0;
    double seconds_ = 0;
};

}  // namespace shoal
