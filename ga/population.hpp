#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace shoal {

/// Genomes of one length, end to end.
struct Population {
    std::size_t genes = 1;
    std::vector<float> values = {};

    [[nodiscard]] std::size_t size() const { return values.size() / genes; }
    [[nodiscard]] std::span<const float> of(std::size_t individual) const {
        return std::span(values).subspan(individual * genes, genes);
    }
    [[nodiscard]] std::span<float> of(std::size_t individual) {
        return std::span(values).subspan(individual * genes, genes);
    }
};

inline bool is_better(float fitness, float than, bool maximise) {
    return maximise ? fitness > than : fitness < than;
}

/// Individuals from best to worst, with ties going to the lower index.
struct Ranking {
    Ranking(std::span<const float> fitness, bool maximise);

    std::vector<std::size_t> order;
    std::size_t valid = 0;  ///< those with a finite fitness; NaN and infinity come after them either way
};

}  // namespace shoal
