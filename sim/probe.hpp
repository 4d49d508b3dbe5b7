#pragma once

#include <string>

#include "sim/device.hpp"

namespace shoal {

/// Runs a little arithmetic on the device. Says how it differs from the host's, or nothing if it is exact.
std::string find_inexactness(Device& device);

}  // namespace shoal
