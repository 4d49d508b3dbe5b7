#include "study/bench/absent_card.hpp"

#include <algorithm>

#include "core/text.hpp"

namespace shoal {
namespace {

/// With the base clocks. The key is the part of a device's name that tells it.
const std::map<std::string, AbsentCard>& named_cards() {
    static const std::map<std::string, AbsentCard> cards = {{"k40", {"Tesla K40", 2880, 745e6}},
                                                            {"gtx780", {"GTX 780", 2304, 863e6}}};
    return cards;
}

/// Kepler fills a third of its cores only where a warp has two instructions ready, and has fewer units for integers.
constexpr double least_from_a_gpu = 0.5;

/// A GPU's core against a CPU's lane, which issues several operations in a cycle: docs/devices.md has the source.
constexpr double least_from_a_cpu = 0.1;
constexpr double most_from_a_cpu = 0.6;

std::string plain(std::string_view name) {
    return replace_all(replace_all(lower(name), " ", ""), "-", "");
}

}  // namespace

AbsentCard read_card(std::string_view text) {
    const std::string wanted = plain(text);
    for (const auto& [key, card] : named_cards()) {
        if (wanted == key || wanted == plain(card.name)) return card;
    }
    const std::vector<std::string_view> parts = split(wanted, '@');
    if (parts.size() != 2)
        refuse("--estimate: expected k40, gtx780, or CORES@MHZ such as 2880@745; got {}", quote(text));
    const std::int64_t cores = read_integer(parts[0], {"--estimate"}, "CORES");
    const float megahertz = read_real(parts[1].substr(0, parts[1].rfind("mhz")), {"--estimate"}, "MHZ");
    if (cores < 1 || cores > 1'000'000) refuse("--estimate: expected from 1 to 1000000 cores, got {}", cores);
    if (megahertz < 50 || megahertz > 10'000) refuse("--estimate: expected from 50 to 10000 MHz, got {}", megahertz);
    return {fmt::format("{} cores at {} MHz", cores, megahertz), static_cast<double>(cores), 1e6 * megahertz};
}

std::vector<AbsentCard> cards_not_in(std::span<const Benchmark> benchmarks) {
    std::string names;
    for (const Benchmark& benchmark : benchmarks) {
        for (const DeviceFigures& device : benchmark.devices) names += plain(device.name) + "\n";
    }
    std::vector<AbsentCard> cards;
    for (const auto& [key, card] : named_cards()) {
        if (names.find(key) == std::string::npos) cards.push_back(card);
    }
    return cards;
}

std::optional<Scaling> Scaling::from(std::span<const Benchmark> benchmarks) {
    const DeviceFigures* source = nullptr;
    const auto merit = [](const DeviceFigures& device) { return std::pair(device.is_gpu, device.best_kernel_rate()); };
    for (const Benchmark& benchmark : benchmarks) {
        for (const DeviceFigures& device : benchmark.devices) {
            const bool serves = device.cores > 0 && device.clock_hz > 0 && (device.is_gpu || device.is_one_thread());
            if (serves && (source == nullptr || merit(device) > merit(*source))) source = &device;
        }
    }
    if (source == nullptr) return std::nullopt;
    const double least = source->is_gpu ? least_from_a_gpu : least_from_a_cpu;
    const double most = source->is_gpu ? 1 : most_from_a_cpu;
    const double each = source->best_kernel_rate() / (source->cores * source->clock_hz);
    Scaling scaling;
    scaling.low_ = least * each;
    scaling.high_ = most * each;
    scaling.method = fmt::format(
        "the best kernel rate of {} ({:.0f} {} at {:.0f} MHz), scaled by cores times clock, and then by {} to {}",
        source->name, source->cores, source->is_gpu ? "cores" : "lanes", source->clock_hz / 1e6, least, most);
    return scaling;
}

std::pair<double, double> Scaling::rates(const AbsentCard& card) const {
    return {low_ * card.cores * card.clock_hz, high_ * card.cores * card.clock_hz};
}

}  // namespace shoal
