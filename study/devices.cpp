#include "study/devices.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "backends/cuda/cuda.hpp"
#include "backends/opencl/opencl.hpp"
#include "backends/openmp/openmp.hpp"
#include "core/text.hpp"
#include "sim/probe.hpp"

namespace shoal {
namespace {

const std::vector<std::string>& back_end_names() {
    static const std::vector<std::string> names = {"cuda", "opencl", "openmp"};
    return names;
}

Discovery discover(std::string_view back_end, int threads) {
    if (back_end == "cuda") return discover_cuda();
    return back_end == "opencl" ? discover_opencl() : discover_openmp({threads, "", ""});
}

bool is_same_card(const DeviceInfo& a, const DeviceInfo& b) {
    return !a.card.empty() && a.card == b.card;
}

/// Why `auto` and `all` cannot use a device. Empty if they can.
std::string objection_to(Device& device) {
    std::string fault;
    const std::string failure = failure_of([&] { fault = find_inexactness(device); });
    return fault + failure;
}

/// CUDA before OpenCL. OpenCL on a CPU comes last, because it runs the GPU's frame at scalar speed.
std::vector<std::shared_ptr<Device>> in_order_of_merit(const std::vector<BackEnd>& back_ends) {
    std::vector<std::shared_ptr<Device>> devices;
    for (const BackEnd& back_end : back_ends) {
        devices.insert(devices.end(), back_end.found.devices.begin(), back_end.found.devices.end());
    }
    std::stable_partition(devices.begin(), devices.end(),
                          [](const auto& device) { return device->info().is_gpu || device->info().id == "openmp"; });
    return devices;
}

std::shared_ptr<Device> find_named(std::string_view name, std::map<std::string, Discovery>& found, int threads) {
    const std::string wanted = lower(trim(name));
    const std::string back_end = wanted.substr(0, wanted.find(':'));
    if (wanted == "auto" || wanted == "all") refuse("--device: {} stands alone, and not in a list", quote(name));
    if (std::ranges::count(back_end_names(), back_end) == 0) {
        refuse("--device: unknown device {}; {}", quote(name),
               suggest(back_end, {"auto", "all", "cuda", "opencl", "openmp"}));
    }
    if (!found.contains(back_end)) found[back_end] = discover(back_end, threads);
    const Discovery& own = found[back_end];
    if (own.devices.empty()) refuse("--device {}: {}", back_end, own.why_none);
    for (const auto& device : own.devices) {
        if (wanted == back_end || wanted == device->info().id) return device;
    }
    refuse("--device: there is no {}; 'shoal devices' lists what there is", quote(name));
}

}  // namespace

std::vector<BackEnd> discover_all(int threads) {
    std::vector<BackEnd> all;
    for (const std::string& name : back_end_names()) all.push_back({name, discover(name, threads)});
    return all;
}

Choice usable_devices(const std::vector<BackEnd>& back_ends) {
    Choice choice;
    std::vector<const DeviceInfo*> passed_over;
    for (const std::shared_ptr<Device>& device : in_order_of_merit(back_ends)) {
        const DeviceInfo& info = device->info();
        const auto is_twin = [&](const DeviceInfo& other) {
            return is_same_card(info, other) || (!info.is_gpu && !other.is_gpu);
        };
        if (std::ranges::any_of(choice.devices, is_twin, [](const ChosenDevice& one) { return one.device->info(); })) {
            continue;
        }
        if (const std::string objection = objection_to(*device); !objection.empty()) {
            choice.notes.push_back(fmt::format("passing over {}: {}", info.id, objection));
            passed_over.push_back(&info);
            continue;
        }
        choice.devices.push_back({device});
        for (const DeviceInfo* other : passed_over) {
            if (!is_same_card(info, *other)) continue;
            choice.notes.push_back(fmt::format("taking the {} through OpenCL instead, as {}", other->name, info.id));
        }
    }
    // Most machines lack a GPU, which is no news; but every machine has a CPU.
    for (const BackEnd& back_end : back_ends) {
        if (!back_end.found.devices.empty() || (back_end.name != "openmp" && !choice.devices.empty())) continue;
        choice.notes.push_back(fmt::format("passing over {}: {}", back_end.name, back_end.found.why_none));
    }
    if (choice.devices.empty()) fail("there is no device to run on:\n  {}", fmt::join(choice.notes, "\n  "));
    return choice;
}

Choice named_devices(std::string_view list, int threads) {
    Choice choice;
    std::map<std::string, Discovery> found;
    for (const std::string_view name : split(list, ',')) {
        if (trim(name).empty()) continue;
        const std::shared_ptr<Device> device = find_named(name, found, threads);
        if (std::ranges::count(choice.devices, device, &ChosenDevice::device) > 0) continue;
        std::string fault;
        const std::string failure = failure_of([&] { fault = find_inexactness(*device); });
        if (!failure.empty()) refuse("--device {}: {}", device->info().id, failure);
        choice.devices.push_back({device, fault.empty()});
        if (fault.empty()) continue;
        choice.notes.push_back(fmt::format("{} is not exact ({}), so its results will differ from other devices'",
                                           device->info().id, fault));
    }
    if (choice.devices.empty()) refuse("--device: name a device, or auto or all");
    return choice;
}

void count_cards_once(Choice& choice) {
    std::vector<ChosenDevice> kept;
    for (ChosenDevice& chosen : choice.devices) {
        const DeviceInfo& info = chosen.device->info();
        const auto twin =
            std::ranges::find_if(kept, [&](const auto& one) { return is_same_card(info, one.device->info()); });
        if (twin == kept.end()) {
            kept.push_back(std::move(chosen));
        } else {
            choice.notes.push_back(
                fmt::format("passing over {}: it is the same card as {}", info.id, twin->device->info().id));
        }
    }
    choice.devices = std::move(kept);
}

}  // namespace shoal
