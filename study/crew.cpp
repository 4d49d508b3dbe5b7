#include "study/crew.hpp"

#include <algorithm>
#include <cmath>

namespace shoal {
namespace {

/// Batches are small, so it takes several to fill a GPU while others are packed and uploaded.
constexpr std::size_t gpu_streams = 8;

/// Of genomes in a batch. So few are still in the host's caches from breeding when they are packed.
constexpr std::size_t batch_bytes = std::size_t{8} << 20;

std::size_t worlds_in_cache(const Layout& layout) {
    std::size_t words = 1;
    for (const SpeciesLayout& species : layout.species) {
        words +=
            static_cast<std::size_t>(species.brain_words) * static_cast<std::size_t>(species.mixed ? species.count : 1);
    }
    return batch_bytes / (words * sizeof(float));
}

}  // namespace

double Claim::due(const Demand& demand) const {
    const auto with_undone = [&](double part) {
        return share * (static_cast<double>(demand.waiting) + part * static_cast<double>(demand.under_way)) -
               part * static_cast<double>(in_hand);
    };
    // On average half of what is under way is still to do, but as a generation begins it is all. A slower device that
    // took too much would keep the others waiting.
    return is_fastest ? with_undone(0.5) : std::min(with_undone(0.5), with_undone(1));
}

Crew::Crew(const DeviceInfo& device, std::size_t memory_bytes)
    : streams(device.is_gpu ? gpu_streams : 1), units(static_cast<std::size_t>(device.units)), budget{memory_bytes} {
    if (memory_bytes == 0 && device.is_gpu) memory_bytes = device.memory_bytes / 2;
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
        const std::size_t grown = std::clamp(claim.in_hand / (streams / 2), own / 64, own / (2 * streams) + 1);
        most = std::max(std::min(grown, worlds_in_cache(layout)), wave(layout));
    }
    if (claim.share == 1) return most;
    // A lone stream takes half of its due at a time, which leaves room to make up for an error in the speeds.
    const double waves = claim.due(demand) / static_cast<double>(wave(layout) * (streams == 1 ? 2 : 1));
    return std::min(most, static_cast<std::size_t>(std::max(std::ceil(waves), 1.0)) * wave(layout));
}

}  // namespace shoal
