// The kernels' own maths and generator, compiled for the host.
#pragma once

#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>

namespace shoal {

/// Names Shoal's arithmetic. It changes whenever the same model, settings and seed would give other bits.
constexpr int numerics_version = 2;

namespace exact {

// The rule language's intrinsics. Each has one right answer under IEEE 754.
using uint = std::uint32_t;
inline float sh_fma(float a, float b, float c) {
    return std::fma(a, b, c);
}
inline float sh_sqrt(float x) {
    return std::sqrt(x);
}
inline float sh_abs(float x) {
    return std::abs(x);
}
inline uint sh_bits(float x) {
    return std::bit_cast<uint>(x);
}
inline float sh_from_bits(uint bits) {
    return std::bit_cast<float>(bits);
}
inline uint sh_rotate(uint x, uint by) {
    return std::rotl(x, static_cast<int>(by));
}

#include "core/exact/maths.h"
#include "core/exact/threefry.h"

}  // namespace exact

/// Adds in the order given and in double precision, so it is the same on every host.
class Mean {
public:
    void add(float value) {
        sum_ += value;
        ++count_;
    }
    /// NaN if nothing was added.
    [[nodiscard]] float value() const { return static_cast<float>(sum_ / static_cast<double>(count_)); }

private:
    double sum_ = 0;
    std::size_t count_ = 0;
};

}  // namespace shoal
