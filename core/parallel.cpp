#include "core/parallel.hpp"

#include <omp.h>

#include <algorithm>
#include <exception>

namespace shoal {

int host_threads() {
    return omp_get_max_threads();
}

void set_host_threads(int threads) {
    omp_set_num_threads(threads);
}

void release_host_threads() {
    (void)omp_pause_resource_all(omp_pause_soft);
}

void parallel_for(std::size_t count, const std::function<void(std::size_t)>& work) {
    if (count < 2 || 2 * count < static_cast<std::size_t>(host_threads()) || omp_in_parallel() != 0) {
        for (std::size_t n = 0; n < count; ++n) work(n);
        return;
    }
    std::exception_ptr failure;
#pragma omp parallel for schedule(dynamic)
    for (std::size_t n = 0; n < count; ++n) {
        try {
            work(n);
        } catch (...) {
#pragma omp critical
            failure = std::current_exception();
        }
    }
    if (failure) std::rethrow_exception(failure);
}

void parallel_for(std::size_t count, std::size_t words_each, const std::function<void(std::size_t)>& work) {
    constexpr std::size_t words_worth_a_thread = 4096;
    const std::size_t batch = (words_worth_a_thread / (words_each + 16) / 2 + 1) * 2;
    parallel_for((count + batch - 1) / batch, [&](std::size_t number) {
        for (std::size_t n = number * batch; n < std::min(count, (number + 1) * batch); ++n) work(n);
    });
}

}  // namespace shoal
