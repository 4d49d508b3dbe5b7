// One frame of a recording in pixels, as study/replay/scene.js draws it on a page.
#pragma once

#include "study/replay/recording.hpp"

namespace shoal {

constexpr Colour paper = 0xFFFFFF;
constexpr Colour ink = 0x8C8C8C;

/// Red, green and blue, each from 0 to 255.
inline Point channels(Colour colour) {
    return {static_cast<double>(colour >> 16), static_cast<double>(colour >> 8 & 255),
            static_cast<double>(colour & 255)};
}

inline Point mix(const Point& a, const Point& b, double share) {
    return a + (b - a) * share;
}

/// The channels of a square of pixels, row by row from the top.
std::vector<Point> draw_frame(const Recording& recording, std::size_t frame, int pixels);

}  // namespace shoal
