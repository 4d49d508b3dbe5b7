#pragma once

namespace shoal {

/// Both ends are included.
struct Range {
    float low = -1;
    float high = 1;
};

}  // namespace shoal
