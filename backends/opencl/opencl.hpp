#pragma once

#include "sim/device.hpp"

namespace shoal {

/// Every OpenCL device that the ICD loader finds, GPUs first.
Discovery discover_opencl();

}  // namespace shoal
