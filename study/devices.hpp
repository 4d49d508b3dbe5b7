// Finds the devices that `--device` names, and tests each.
#pragma once

#include "sim/program.hpp"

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
    std::shared_ptr<Programs> programs = std::make_shared<Programs>(*device);

    // Among several.
    double speed = 1;         ///< in any unit that they share
    double least_worlds = 0;  ///< that it could score in the time of its quickest launch
    bool is_spare = false;    ///< so that it works only if the others fail
};

struct Choice {
    std::vector<ChosenDevice> devices;    ///< never none; the best first
    std::vector<std::string> notes = {};  ///< for the user: what was passed over, or is not exact, and why
};

/// Every exact device, with each GPU and the CPU once. Fails if there is none.
Choice usable_devices(const std::vector<BackEnd>& back_ends);

/// From a list such as "cuda:1,openmp". A device that is absent or not working is refused, never replaced.
Choice named_devices(std::string_view list, int threads);

/// A GPU that comes under two back ends keeps its first.
void count_cards_once(Choice& choice);

}  // namespace shoal
