#pragma once

#include "sim/device.hpp"

namespace shoal {

struct BackEnd {
    std::string name;
    Discovery found;
};

/// `threads` is for the CPU; 0 takes all that it has.
std::vector<BackEnd> discover_all(int threads);

struct ChosenDevice {
    std::shared_ptr<Device> device;
    bool is_exact = true;
    std::vector<std::string> notes = {};  ///< for the user: what was passed over, or is not exact, and why
};

/// `name` is as `--device` takes it. A device that is named and absent is refused, never replaced.
ChosenDevice choose_device(const std::string& name, int threads);

}  // namespace shoal
