#include "cli/printing.hpp"
#include "sim/probe.hpp"

namespace shoal::cli {
namespace {

std::string verdict(Device& device) {
    try {
        const std::string fault = find_inexactness(device);
        return fault.empty() ? "exact" : "not exact: " + fault;
    } catch (const std::runtime_error& error) {
        return fmt::format("not working: {}", error.what());
    }
}

}  // namespace

int devices(int threads) {
    std::map<std::string, std::string> cards;
    for (const BackEnd& back_end : discover_all(threads)) {
        if (back_end.found.devices.empty()) fmt::print("{:<9} none: {}\n", back_end.name, back_end.found.why_none);
        for (const auto& device : back_end.found.devices) {
            const DeviceInfo& info = device->info();
            const std::string exactness = verdict(*device);
            const auto [first, is_new] = cards.emplace(info.card, info.id);
            fmt::print("{:<9} {}; {}, {}; {}; {}{}\n", info.id, info.name, info.is_gpu ? "GPU" : "CPU",
                       bytes_text(info.memory_bytes), info.software, exactness,
                       is_new || info.card.empty() ? "" : "; the same card as " + first->second);
        }
    }
    return exit_done;
}

}  // namespace shoal::cli
