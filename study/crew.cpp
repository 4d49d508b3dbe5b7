#include "study/crew.hpp"

#include <algorithm>
#include <cmath>

namespace shoal {
namespace {

/// One is being packed and one uploaded, while one runs and one fills the multiprocessors that it leaves.
constexpr std::size_t gpu_streams = 4;

}  // namespace

double Claim::due(const Demand& demand) const {
    // On average, half of what is under way is done.
    return share * (static_cast<double>(demand.waiting) + static_cast<double>(demand.under_way) / 2) -
           static_cast<double>(in_hand) / 2;
}

Crew::Crew(const DeviceInfo& device, std::size_t memory_bytes)
    : streams(device.is_gpu ? gpu_streams : 1), units(static_cast<std::size_t>(device.units)), budget{memory_bytes} {
    if (memory_bytes > 0) budget.memory_bytes = std::max<std::size_t>(memory_bytes / streams, 1);
}

std::size_t Crew::wave(const Layout& layout) const {
    return units * static_cast<std::size_t>(layout.worlds_per_block);
}

std::size_t Crew::batch(const Layout& layout, const Claim& claim, const Demand& demand) const {
    std::size_t most = demand.waiting;
    if (streams > 1) {
        // A batch must be ready before the device runs out, so they start small, and grow only while it has a queue.
        const auto own = static_cast<std::size_t>(claim.share * static_cast<double>(demand.in_rounds));
        most = std::max(std::clamp(claim.in_hand / 2, own / 64, own / 8 + 1), wave(layout));
    }
    if (claim.share == 1) return most;
    // A lone stream takes half of its due at a time, which leaves room to make up for an error in the speeds.
    const double waves = claim.due(demand) / static_cast<double>(wave(layout) * (streams == 1 ? 2 : 1));
    return std::min(most, static_cast<std::size_t>(std::max(std::ceil(waves), 1.0)) * wave(layout));
}

}  // namespace shoal
