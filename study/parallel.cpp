#include "study/parallel.hpp"

#include <omp.h>

#include <exception>

namespace shoal {

int host_threads() {
    return omp_get_max_threads();
}

void set_host_threads(int threads) {
    omp_set_num_threads(threads);
}

void parallel_for(std::size_t count, const std::function<void(std::size_t)>& work) {
    if (count < 2 || 2 * count < static_cast<std::size_t>(host_threads())) {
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

}  // namespace shoal
