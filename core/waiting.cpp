#include "core/waiting.hpp"

#include <algorithm>
#include <thread>

namespace shoal {

void Patience::pause() const {
    constexpr double awake_seconds = 5e-3;
    constexpr double longest_sleep = 1e-3;
    const double seconds = waiting_.seconds();
    if (seconds < awake_seconds) return std::this_thread::yield();
    std::this_thread::sleep_for(std::chrono::duration<double>(std::min(seconds / 64, longest_sleep)));
}

void BusyClock::add(const Stopwatch& since, double seconds) {
    constexpr std::size_t spells_kept = 256;
    const std::scoped_lock lock(mutex_);
    double begin = clock_.seconds() - since.seconds();
    double end = begin + seconds;
    for (auto spell = spells_.upper_bound(end); spell != spells_.begin() && std::prev(spell)->second >= begin;) {
        begin = std::min(begin, std::prev(spell)->first);
        end = std::max(end, std::prev(spell)->second);
        spells_.erase(std::prev(spell));
    }
    spells_.emplace(begin, end);
    if (spells_.size() <= spells_kept) return;
    earlier_seconds_ += spells_.begin()->second - spells_.begin()->first;
    spells_.erase(spells_.begin());
}

double BusyClock::seconds() const {
    const std::scoped_lock lock(mutex_);
    double sum = earlier_seconds_;
    for (const auto& [begin, end] : spells_) sum += end - begin;
    return sum;
}

}  // namespace shoal
