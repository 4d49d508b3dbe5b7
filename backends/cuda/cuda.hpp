#pragma once

#include "sim/device.hpp"

namespace shoal {

/// Every CUDA device. The driver and NVRTC are loaded here, so Shoal starts on a machine with neither.
Discovery discover_cuda();

}  // namespace shoal
