#include "ga/population.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace shoal {

Ranking::Ranking(std::span<const float> fitness, bool maximise) : order(fitness.size()) {
    std::iota(order.begin(), order.end(), 0);
    const auto invalid =
        std::stable_partition(order.begin(), order.end(), [&](std::size_t n) { return std::isfinite(fitness[n]); });
    std::stable_sort(order.begin(), invalid,
                     [&](std::size_t a, std::size_t b) { return is_better(fitness[a], fitness[b], maximise); });
    valid = static_cast<std::size_t>(invalid - order.begin());
}

}  // namespace shoal
