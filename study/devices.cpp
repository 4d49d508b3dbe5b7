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

/// GPUs first. OpenCL on a CPU comes last, because it runs the GPU's frame at scalar speed.
ChosenDevice choose_best(int threads) {
    ChosenDevice chosen;
    const auto accept = [&](const std::shared_ptr<Device>& device) {
        std::string fault;
        try {
            fault = find_inexactness(*device);
        } catch (const std::runtime_error& error) {
            fault = error.what();
        }
        if (fault.empty()) {
            chosen.device = device;
        } else {
            chosen.notes.push_back(fmt::format("passing over {}: {}", device->info().id, fault));
        }
        return fault.empty();
    };
    std::vector<std::shared_ptr<Device>> last_resorts;
    std::vector<std::string> absent;
    for (const std::string& back_end : back_end_names()) {
        const Discovery found = discover(back_end, threads);
        for (const std::shared_ptr<Device>& device : found.devices) {
            if (back_end == "opencl" && !device->info().is_gpu) {
                last_resorts.push_back(device);
            } else if (accept(device)) {
                return chosen;
            }
        }
        if (!found.devices.empty()) continue;
        // Most machines lack a GPU, which is no news; but every machine has a CPU.
        (back_end == "openmp" ? chosen.notes : absent)
            .push_back(fmt::format("passing over {}: {}", back_end, found.why_none));
    }
    if (std::ranges::any_of(last_resorts, accept)) return chosen;
    absent.insert(absent.end(), chosen.notes.begin(), chosen.notes.end());
    fail("there is no device to run on:\n  {}", fmt::join(absent, "\n  "));
}

}  // namespace

std::vector<BackEnd> discover_all(int threads) {
    std::vector<BackEnd> all;
    for (const std::string& name : back_end_names()) all.push_back({name, discover(name, threads)});
    return all;
}

ChosenDevice choose_device(const std::string& name, int threads) {
    const std::string wanted = lower(trim(name));
    if (wanted == "auto") return choose_best(threads);
    if (wanted == "all" || wanted.find(',') != std::string::npos)
        refuse("--device: name one device; a study runs on one");
    const std::string back_end = wanted.substr(0, wanted.find(':'));
    if (std::ranges::count(back_end_names(), back_end) == 0) {
        refuse("--device: unknown device {}; {}", quote(name), suggest(back_end, {"auto", "cuda", "opencl", "openmp"}));
    }
    const Discovery found = discover(back_end, threads);
    if (found.devices.empty()) refuse("--device {}: {}", back_end, found.why_none);
    const auto device = std::ranges::find_if(
        found.devices, [&](const auto& candidate) { return wanted == back_end || wanted == candidate->info().id; });
    if (device == found.devices.end())
        refuse("--device: there is no {}; 'shoal devices' lists what there is", quote(name));

    const std::string fault = find_inexactness(**device);
    if (fault.empty()) return {*device};
    return {*device,
            false,
            {fmt::format("{} is not exact ({}), so its results will differ from other devices'", wanted, fault)}};
}

}  // namespace shoal
