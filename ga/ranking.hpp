#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace shoal {

inline bool is_better(float fitness, float than, bool maximise) {
    return maximise ? fitness > than : fitness < than;
}

/// Individuals from best to worst, with ties going to the lower index.
struct Ranking {
    Ranking(std::span<const float> fitness, bool maximise);

    std::vector<std::size_t> order;
    std::size_t valid = 0;  ///< those with a finite fitness; NaN and infinity come after them either way
};

/// Whether `a` is at least as good as `b` in every objective, and better in one.
bool dominates(std::span<const float> a, std::span<const float> b, const std::vector<bool>& maximise);

/// Sorts points, which are finite, into Pareto fronts, the undominated one first. A front is a list of places.
std::vector<std::vector<std::size_t>> pareto_fronts(const std::vector<std::span<const float>>& points,
                                                    const std::vector<bool>& maximise);

}  // namespace shoal
