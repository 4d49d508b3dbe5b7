#pragma once

#include <array>
#include <cmath>

namespace shoal {

/// In a space of two dimensions the third coordinate is 0.
struct Point : std::array<double, 3> {};

inline Point operator+(const Point& a, const Point& b) {
    return {a[0] + b[0], a[1] + b[1], a[2] + b[2]};
}
inline Point operator-(const Point& a, const Point& b) {
    return {a[0] - b[0], a[1] - b[1], a[2] - b[2]};
}
inline Point operator*(const Point& a, double factor) {
    return {a[0] * factor, a[1] * factor, a[2] * factor};
}
inline double length(const Point& a) {
    return std::sqrt(a[0] * a[0] + a[1] * a[1] + a[2] * a[2]);
}

}  // namespace shoal
