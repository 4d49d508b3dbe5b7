#pragma once

#include <array>
#include <cstdint>

namespace shoal {

/// 0xRRGGBB.
using Colour = std::uint32_t;

/// Okabe and Ito's colours, which readers with any common colour blindness can tell apart. Grey stands in for their
/// yellow, which is lost on white.
constexpr std::array<Colour, 8> palette = {0x0072B2, 0xD55E00, 0x009E73, 0xCC79A7,
                                           0xE69F00, 0x56B4E9, 0x000000, 0x8C8C8C};

}  // namespace shoal
