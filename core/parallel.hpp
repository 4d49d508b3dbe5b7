#pragma once

#include <cstddef>
#include <functional>

namespace shoal {

/// The threads that this thread's host work may use.
int host_threads();
void set_host_threads(int threads);

/// Calls `work` for 0 to `count - 1` on those threads, and passes on an exception if any call throws.
/// With too few items to share well, it goes in turn and leaves the threads to `work`.
void parallel_for(std::size_t count, const std::function<void(std::size_t)>& work);

/// The same for items that each touch about `words_each` words: threads take them in batches, or not at all.
void parallel_for(std::size_t count, std::size_t words_each, const std::function<void(std::size_t)>& work);

}  // namespace shoal
