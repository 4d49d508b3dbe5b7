#include "cli/printing.hpp"

#include <cmath>

#include "core/parallel.hpp"
#include "study/tables.hpp"

namespace shoal::cli {
namespace {

constexpr std::size_t most_failures_listed = 10;

std::vector<ChosenDevice> open_with(decltype(choose_devices) choose, const DeviceRequest& request,
                                    const Workload& workload) {
    if (request.threads > 0) set_host_threads(request.threads);
    Choice choice = choose(request, workload);
    print_notes(choice.notes);
    for (const ChosenDevice& chosen : choice.devices) {
        fmt::print(stderr, "device: {} ({})\n", chosen.device->info().id, chosen.device->info().name);
    }
    return std::move(choice.devices);
}

}  // namespace

std::vector<ChosenDevice> open_devices(const Common& common, const Workload& workload) {
    return open_with(choose_devices, common.device, workload);
}

ChosenDevice open_one_device(const Common& common, const Workload& workload) {
    return open_with(choose_one_device, common.device, workload).front();
}

std::size_t print_failures(const Experiment& experiment, const Runs& runs) {
    std::size_t failed = 0;
    for (const auto& run : runs) {
        if (run->stage() != Run::Stage::failed || ++failed > most_failures_listed) continue;
        fmt::print(stderr, "shoal: {}\n", failure_text(experiment, *run));
    }
    if (failed > most_failures_listed)
        fmt::print(stderr, "shoal: {} runs failed in all; runs.csv marks them\n", failed);
    return failed;
}

void print_notes(const std::vector<std::string>& notes) {
    for (const std::string& note : notes) fmt::print(stderr, "note: {}\n", note);
}

std::string count_text(double count) {
    if (count < 1e6) return fmt::format("{:.0f}", count);
    for (const char* unit : {"million", "billion", "trillion"}) {
        if (count < 999.5e6) return fmt::format("{:.3g} {}", count / 1e6, unit);
        count /= 1e3;
    }
    return fmt::format("{:.3g}", count * 1e9);
}

std::string counted(std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string duration_text(double seconds) {
    if (std::isnan(seconds)) return "?";
    if (seconds < 10) return fmt::format("{:.1f} s", seconds);
    if (seconds < 120) return fmt::format("{:.0f} s", seconds);
    if (seconds < 7200) return fmt::format("{:.0f} min", seconds / 60);
    return seconds < 172'800 ? fmt::format("{:.1f} h", seconds / 3600) : fmt::format("{:.1f} days", seconds / 86'400);
}

std::string rate_text(double agent_steps, double seconds) {
    return fmt::format("{} agent-steps in {} ({} a second)", count_text(agent_steps), duration_text(seconds),
                       count_text(agent_steps / seconds));
}

std::string bytes_text(std::size_t bytes) {
    const auto count = static_cast<double>(bytes);
    if (count < 1e6) return fmt::format("{:.0f} kB", std::ceil(count / 1e3));
    return count < 1e9 ? fmt::format("{:.1f} MB", count / 1e6) : fmt::format("{:.1f} GB", count / 1e9);
}

std::string size_text(const Experiment& experiment) {
    return fmt::format("{} x {} = {}", counted(experiment.settings.size(), "setting"),
                       counted(experiment.seeds.size(), "seed"), counted(experiment.run_count(), "run"));
}

}  // namespace shoal::cli
