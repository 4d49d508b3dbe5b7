#pragma once

#include <cstddef>
#include <functional>

namespace shoal {

/// The threads that this thread's host work may use.
int host_threads();
void set_host_threads(int threads);

/// Sets them for as long as it lasts. 0 leaves them as they are.
class ScopedHostThreads {
public:
    explicit ScopedHostThreads(int threads) { set_host_threads(threads > 0 ? threads : before_); }
    ScopedHostThreads(const ScopedHostThreads&) = delete;
    ScopedHostThreads& operator=(const ScopedHostThreads&) = delete;
    ~ScopedHostThreads() { set_host_threads(before_); }

private:
    int before_ = host_threads();
};

/// Ends this thread's helpers until it next needs them. While OpenMP has more threads than there are cores, even idle
/// ones, every team sleeps between loops and is slow to wake.
void release_host_threads();

/// Calls `work` for 0 to `count - 1` on those threads, and passes on an exception if any call throws.
/// With too few items to share well, it goes in turn and leaves the threads to `work`.
void parallel_for(std::size_t count, const std::function<void(std::size_t)>& work);

/// The same for items that each touch about `words_each` words: threads take them in batches, or not at all.
/// A batch has an even number, which keeps pairs together.
void parallel_for(std::size_t count, std::size_t words_each, const std::function<void(std::size_t)>& work);

}  // namespace shoal
