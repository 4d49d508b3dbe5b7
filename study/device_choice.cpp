#include "study/device_choice.hpp"

#include <algorithm>
#include <future>

#include "backends/openmp/openmp.hpp"
#include "core/parallel.hpp"
#include "core/text.hpp"
#include "sim/probe.hpp"
#include "study/estimate.hpp"

namespace shoal {
namespace {

constexpr double trial_seconds = 0.03;
/// A GPU takes about this long to start, even with its kernel in the cache.
constexpr double gpu_start_seconds = 0.4;
/// Agent-steps a second, on one thread. Few models are faster.
constexpr double best_cpu_rate = 1e8;
/// A CPU with less of the speed than this gains less than it costs, since its cores also breed for the GPUs.
constexpr double least_cpu_share = 0.08;

/// The CPU, if it would be done before a GPU had started.
std::optional<ChosenDevice> cpu_if_quick(const DeviceRequest& request, const Workload& workload) {
    double agent_steps = 0;
    for (const Load& load : workload) agent_steps += load.agent_steps;
    if (agent_steps > gpu_start_seconds * best_cpu_rate * host_threads()) return std::nullopt;
    try {
        const Discovery found = discover_openmp({request.threads, "", ""});
        if (found.devices.empty() || !find_inexactness(*found.devices.front()).empty()) return std::nullopt;
        const ChosenDevice cpu{found.devices.front()};
        const Estimate timed = estimate({&workload.front(), 1}, *cpu.programs, request.memory_bytes, trial_seconds / 4);
        if (timed.seconds * agent_steps / timed.agent_steps < gpu_start_seconds) return cpu;
    } catch (const std::runtime_error&) {
        return std::nullopt;  // whatever is wrong comes up again in the full search, which explains it
    }
    return std::nullopt;
}

/// A trial has other seeds and shorter episodes than the work, so a fault in its rules is not the work's.
void time_device(ChosenDevice& chosen, const Load& load, std::size_t memory_bytes) {
    try {
        const Estimate timed = estimate({&load, 1}, *chosen.programs, memory_bytes, trial_seconds);
        chosen.speed = timed.agent_steps / timed.seconds;
        chosen.least_worlds = timed.least_worlds;
    } catch (const InputError&) {
        chosen.speed = chosen.device->info().is_gpu ? 4 : 1;
    }
}

void set_slow_cpus_aside(Choice& choice) {
    double speed = 0;
    for (const ChosenDevice& chosen : choice.devices) speed += chosen.speed;
    for (ChosenDevice& chosen : choice.devices) {
        const DeviceInfo& info = chosen.device->info();
        chosen.is_spare =
            choice.devices.front().device->info().is_gpu && !info.is_gpu && chosen.speed < least_cpu_share * speed;
        if (!chosen.is_spare) continue;
        choice.notes.push_back(fmt::format("{} has {:.0f}% of the speed, so it only breeds unless the others fail",
                                           info.id, 100 * chosen.speed / speed));
    }
}

Choice ranked_devices(const DeviceRequest& request, const Workload& workload) {
    const std::string name = lower(trim(request.name));
    if (name == "auto") {
        if (const auto cpu = cpu_if_quick(request, workload)) return {{*cpu}};
    }
    Choice choice = name == "auto" || name == "all" ? usable_devices(discover_all(request.threads))
                                                    : named_devices(request.name, request.threads);
    count_cards_once(choice);
    if (choice.devices.size() > 1) rank_devices(choice, workload.front(), request.memory_bytes);
    return choice;
}

}  // namespace

std::vector<std::string> compile_on_each(std::span<const ChosenDevice> devices,
                                         std::span<const Scenario* const> scenarios) {
    std::vector<std::future<void>> compilations;
    for (const ChosenDevice& chosen : devices) {
        compilations.push_back(std::async(std::launch::async, [&] {
            for (std::size_t n = 0; n < scenarios.size() && !chosen.is_spare; ++n)
                (void)chosen.programs->of(*scenarios[n]);
        }));
    }
    std::vector<std::string> failures;
    failures.reserve(devices.size());
    for (std::future<void>& compilation : compilations) failures.push_back(failure_of([&] { compilation.get(); }));
    return failures;
}

void rank_devices(Choice& choice, const Load& load, std::size_t memory_bytes) {
    std::vector<std::string> failures = compile_on_each(choice.devices, std::array{&load.scenario()});
    std::vector<ChosenDevice> working;
    for (std::size_t n = 0; n < failures.size(); ++n) {
        ChosenDevice& chosen = choice.devices[n];
        if (failures[n].empty()) failures[n] = failure_of([&] { time_device(chosen, load, memory_bytes); });
        if (failures[n].empty()) {
            working.push_back(chosen);
        } else {
            choice.notes.push_back(fmt::format("passing over {}: {}", chosen.device->info().id, failures[n]));
        }
    }
    if (working.empty()) fail("{}", failures.front());
    std::ranges::stable_sort(working, std::greater{}, &ChosenDevice::speed);
    choice.devices = std::move(working);
}

Choice choose_devices(const DeviceRequest& request, const Workload& workload) {
    if (lower(trim(request.name)) == "auto") return choose_one_device(request, workload);
    Choice choice = ranked_devices(request, workload);
    set_slow_cpus_aside(choice);
    return choice;
}

Choice choose_one_device(const DeviceRequest& request, const Workload& workload) {
    Choice choice = ranked_devices(request, workload);
    choice.devices.erase(choice.devices.begin() + 1, choice.devices.end());
    return choice;
}

}  // namespace shoal
