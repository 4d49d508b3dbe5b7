// An upper triangular matrix U, row by row, as the factor of a covariance C = transpose(U) U.
// Every loop adds one row to another, so vectors and threads leave the order of sums alone.
#pragma once

#include <span>
#include <vector>

namespace shoal {

struct Triangular {
    Triangular(std::size_t order, float diagonal);

    /// From the diagonal on.
    [[nodiscard]] std::span<float> row(std::size_t n) { return std::span(values).subspan(n * (size + 1), size - n); }
    [[nodiscard]] std::span<const float> row(std::size_t n) const {
        return std::span(values).subspan(n * (size + 1), size - n);
    }

    /// Adds the upper half of the sum of weight × v × transpose(v), over vectors that start `stride()` apart.
    void add_outer_products(std::span<const float> vectors, std::span<const float> weights);
    [[nodiscard]] std::size_t stride() const;

    /// Takes this as the upper half of a positive definite matrix, and becomes its Cholesky factor.
    void factorise();

    [[nodiscard]] Triangular times(const Triangular& right) const;

    /// transpose(U) × vector, which turns standard normal draws into draws with covariance C.
    void colour(std::span<const float> vector, std::span<float> result) const;

    /// The inverse of that, in place.
    void whiten(std::span<float> vector) const;

    std::size_t size;
    std::vector<float> values;
};

}  // namespace shoal
