#include "ga/ranking.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <numeric>

namespace shoal {
namespace {

constexpr std::size_t worth_a_radix_sort = 256;

/// A number that is lower for a better fitness, and highest for an invalid one.
std::uint32_t key_of(float fitness, bool maximise) {
    if (!std::isfinite(fitness)) return UINT32_MAX;
    const auto bits = std::bit_cast<std::uint32_t>((maximise ? -fitness : fitness) + 0.0F);  // -0 ties with 0
    return (bits >> 31U) != 0 ? ~bits : bits | 0x80000000U;
}

/// By their upper halves, keeping the order of ties. A device waits for this between two generations.
void radix_sort(std::vector<std::uint64_t>& entries) {
    std::vector<std::uint64_t> sorted(entries.size());
    for (unsigned shift = 32; shift < 64; shift += 8) {
        std::array<std::size_t, 257> starts{};
        for (const std::uint64_t entry : entries) ++starts[((entry >> shift) & 255U) + 1];
        std::partial_sum(starts.begin(), starts.end(), starts.begin());
        for (const std::uint64_t entry : entries) sorted[starts[(entry >> shift) & 255U]++] = entry;
        entries.swap(sorted);
    }
}

}  // namespace

Ranking::Ranking(std::span<const float> fitness, bool maximise) : order(fitness.size()) {
    std::vector<std::uint64_t> entries(fitness.size());
    for (std::size_t n = 0; n < entries.size(); ++n) {
        entries[n] = std::uint64_t{key_of(fitness[n], maximise)} << 32U | n;
        if (std::isfinite(fitness[n])) ++valid;
    }
    if (entries.size() < worth_a_radix_sort) {
        std::ranges::sort(entries);
    } else {
        radix_sort(entries);
    }
    std::ranges::transform(entries, order.begin(), [](std::uint64_t entry) { return entry & UINT32_MAX; });
}

bool dominates(std::span<const float> a, std::span<const float> b, const std::vector<bool>& maximise) {
    bool better = false;
    for (std::size_t n = 0; n < maximise.size(); ++n) {
        if (is_better(b[n], a[n], maximise[n])) return false;
        better |= is_better(a[n], b[n], maximise[n]);
    }
    return better;
}

/// Zhang and others' efficient sort (2015): in dictionary order, no point is dominated by a later one.
std::vector<std::vector<std::size_t>> pareto_fronts(const std::vector<std::span<const float>>& points,
                                                    const std::vector<bool>& maximise) {
    std::vector<std::size_t> order(points.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, [&](std::size_t a, std::size_t b) {
        std::size_t n = 0;
        while (n + 1 < maximise.size() && points[a][n] == points[b][n]) ++n;
        return is_better(points[a][n], points[b][n], maximise[n]);
    });
    std::vector<std::vector<std::size_t>> fronts;
    for (const std::size_t point : order) {
        const auto front = std::ranges::partition_point(fronts, [&](const std::vector<std::size_t>& members) {
            // With two objectives, the newest member dominates the point if any does.
            return std::any_of(members.rbegin(), maximise.size() == 2 ? members.rbegin() + 1 : members.rend(),
                               [&](std::size_t member) { return dominates(points[member], points[point], maximise); });
        });
        (front == fronts.end() ? fronts.emplace_back() : *front).push_back(point);
    }
    return fronts;
}

}  // namespace shoal
