#include "ga/triangular.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/parallel.hpp"
#include "ga/vectorised.hpp"

namespace shoal {
namespace {

/// Rounding may leave a pivot at or below zero where a direction has all but collapsed.
constexpr float least_pivot = 1e-12F;

constexpr std::size_t tile_rows = 4;
constexpr std::size_t tile_columns = 32;
constexpr std::size_t vectors_in_cache = 256;

SHOAL_VECTORISED void add_scaled(std::span<float> to, float factor, const float* from) {
    for (std::size_t n = 0; n < to.size(); ++n) to[n] += factor * from[n];
}

/// The sum over k of left[k × stride + r] × weights[k] × right[k × stride + c], kept in registers.
SHOAL_VECTORISED std::array<std::array<float, tile_columns>, tile_rows> tile_of(const float* left, const float* right,
                                                                                std::size_t stride,
                                                                                std::span<const float> weights) {
    std::array<std::array<float, tile_columns>, tile_rows> tile{};
    for (const float weight : weights) {
        for (std::size_t r = 0; r < tile_rows; ++r) {
            for (std::size_t c = 0; c < tile_columns; ++c) tile[r][c] += left[r] * weight * right[c];
        }
        left += stride;
        right += stride;
    }
    return tile;
}

}  // namespace

Triangular::Triangular(std::size_t order, float diagonal) : size(order), values(order * order) {
    for (std::size_t n = 0; n < size; ++n) row(n).front() = diagonal;
}

std::size_t Triangular::stride() const {
    return (size + tile_columns - 1) / tile_columns * tile_columns;
}

void Triangular::add_outer_products(std::span<const float> vectors, std::span<const float> weights) {
    parallel_for((size + tile_rows - 1) / tile_rows, size * weights.size() / 16, [&](std::size_t band) {
        const std::size_t top = band * tile_rows;
        for (std::size_t first = 0; first < weights.size(); first += vectors_in_cache) {
            const float* const some = &vectors[first * stride()];
            const std::span own = weights.subspan(first, std::min(vectors_in_cache, weights.size() - first));
            for (std::size_t left = top / tile_columns * tile_columns; left < size; left += tile_columns) {
                const auto tile = tile_of(some + top, some + left, stride(), own);
                for (std::size_t r = top; r < std::min(top + tile_rows, size); ++r) {
                    for (std::size_t c = std::max(left, r); c < std::min(left + tile_columns, size); ++c) {
                        values[r * size + c] += tile[r - top][c - left];
                    }
                }
            }
        }
    });
}

void Triangular::factorise() {
    for (std::size_t n = 0; n < size; ++n) {
        const std::span<float> own = row(n);
        for (std::size_t above = 0; above < n; ++above) {
            const float* const part = &values[above * size + n];
            add_scaled(own, -*part, part);
        }
        if (own.front() < least_pivot) std::ranges::fill(own, 0.0F);
        own.front() = std::max(own.front(), least_pivot);
        const float root = std::sqrt(own.front());
        for (float& value : own) value /= root;
    }
}

Triangular Triangular::times(const Triangular& right) const {
    Triangular product(size, 0);
    parallel_for(size, size * size / 64, [&](std::size_t n) {
        for (std::size_t k = n; k < size; ++k) {
            add_scaled(product.row(n).subspan(k - n), values[n * size + k], right.row(k).data());
        }
    });
    return product;
}

void Triangular::colour(std::span<const float> vector, std::span<float> result) const {
    std::ranges::fill(result, 0.0F);
    for (std::size_t n = 0; n < size; ++n) add_scaled(result.subspan(n), vector[n], row(n).data());
}

void Triangular::whiten(std::span<float> vector) const {
    for (std::size_t n = 0; n < size; ++n) {
        vector[n] /= row(n).front();
        add_scaled(vector.subspan(n + 1), -vector[n], row(n).data() + 1);
    }
}

}  // namespace shoal
