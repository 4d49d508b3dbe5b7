#pragma once

#include <algorithm>
#include <cmath>

#include "core/genome.hpp"

namespace shoal {

/// Each real gene's bounds, and the unit that steps are measured in, so that one loop serves genes with bounds
/// and without. Without, a gene is centred on 0 and its unit is 1.
struct Limits {
    explicit Limits(const GenomeForm& form)
        : low(form.genes, -INFINITY), high(form.genes, INFINITY), middle(form.genes), unit(form.genes, 1) {
        for (std::size_t gene = 0; gene < form.bounds.size(); ++gene) {
            low[gene] = form.bounds[gene].low;
            high[gene] = form.bounds[gene].high;
            unit[gene] = 0.5F * (high[gene] - low[gene]);
            middle[gene] = low[gene] + unit[gene];
        }
    }

    [[nodiscard]] float clamp(std::size_t gene, float value) const {
        return std::min(std::max(value, low[gene]), high[gene]);
    }

    std::vector<float> low;
    std::vector<float> high;
    std::vector<float> middle;
    std::vector<float> unit;  ///< half the width
};

}  // namespace shoal
