// Which devices should do a piece of work, going by how fast each does a sample of it.
#pragma once

#include "study/devices.hpp"
#include "study/workload.hpp"

namespace shoal {

struct DeviceRequest {
    std::string name = "auto";     ///< as `--device` takes it
    int threads = 0;               ///< of the CPU; 0 for all
    std::size_t memory_bytes = 0;  ///< a cap for each device; 0 for what suits it
};

/// `auto` gives the fastest device. `all` and lists give theirs fastest first, with their speeds.
Choice choose_devices(const DeviceRequest& request, const Workload& workload);

/// For work that is not shared: the fastest of those.
Choice choose_one_device(const DeviceRequest& request, const Workload& workload);

/// Times each device, and sorts them. One that fails is dropped with a note, unless it is the last.
void rank_devices(Choice& choice, const Load& load, std::size_t memory_bytes);

/// Compiles these scenarios on every device but the spares, side by side. Returns each device's failure, or nothing.
std::vector<std::string> compile_on_each(std::span<const ChosenDevice> devices,
                                         std::span<const Scenario* const> scenarios);

}  // namespace shoal
