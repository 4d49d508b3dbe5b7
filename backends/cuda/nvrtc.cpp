#include "backends/cuda/nvrtc.hpp"

#include <fmt/ranges.h>
#include <nvrtc.h>

#include <algorithm>
#include <array>
#include <climits>
#include <set>
#include <span>

#include "backends/cuda/symbols.hpp"
#include "core/files.hpp"
#include "core/library.hpp"
#include "sim/assembly/templates.hpp"

namespace shoal {
namespace {

/// The toolkit that Shoal was built with; then the library path, newest first; then toolkits installed side by side.
std::vector<std::string> places_to_look() {
    const std::array names = {"libnvrtc.so.13", "libnvrtc.so.12", "libnvrtc.so.11.2"};
    std::vector<std::string> places = {SHOAL_NVRTC_PATH};
    places.insert(places.end(), names.begin(), names.end());
    for (const char* name : names) {
        std::error_code absent;
        for (const fs::directory_entry& entry : fs::directory_iterator("/usr/local", absent)) {
            if (entry.path().filename().string().starts_with("cuda")) places.push_back(entry.path() / "lib64" / name);
        }
    }
    return places;
}

/// CUDA 12 dropped Kepler, and CUDA 13 all before Turing.
std::string what_to_install(int architecture, int driver_version) {
    const int newest = std::min(architecture < 50 ? 11 : architecture < 75 ? 12 : INT_MAX, driver_version / 1000);
    if (architecture < 35) return "no NVRTC that Shoal can use supports so old a card";
    if (newest < 11) return "update the driver to 450 or later";
    return fmt::format("install CUDA {}'s NVRTC, or add its lib folder to LD_LIBRARY_PATH",
                       newest == 11 ? "11.8" : std::to_string(newest));
}

}  // namespace

struct Nvrtc::Api {
    explicit Api(const std::string& place) : library(place, RTLD_NODELETE) { check(nvrtcVersion(&major, &minor)); }

    int major = 0;
    int minor = 0;
    Library library;
    SHOAL_SYMBOL(nvrtcGetNumSupportedArchs);
    SHOAL_SYMBOL(nvrtcGetSupportedArchs);
    SHOAL_SYMBOL(nvrtcVersion);
    SHOAL_SYMBOL(nvrtcGetErrorString);
    SHOAL_SYMBOL(nvrtcCreateProgram);
    SHOAL_SYMBOL(nvrtcDestroyProgram);
    SHOAL_SYMBOL(nvrtcCompileProgram);
    SHOAL_SYMBOL(nvrtcGetProgramLogSize);
    SHOAL_SYMBOL(nvrtcGetProgramLog);
    SHOAL_SYMBOL(nvrtcGetCUBINSize);
    SHOAL_SYMBOL(nvrtcGetCUBIN);

    void check(nvrtcResult result) const {
        if (result != NVRTC_SUCCESS) fail("NVRTC: {}", nvrtcGetErrorString(result));
    }

    /// A CUBIN also runs on later cards of its own major version. 0 if there is no such target.
    [[nodiscard]] int target_for(int architecture) const {
        int count = 0;
        check(nvrtcGetNumSupportedArchs(&count));
        std::vector<int> known(static_cast<std::size_t>(count));
        check(nvrtcGetSupportedArchs(known.data()));
        int target = 0;
        for (const int one : known) {
            if (one / 10 == architecture / 10 && one <= architecture) target = std::max(target, one);
        }
        return target;
    }

    [[nodiscard]] std::string compile(const std::string& text, std::span<const char* const> options) const {
        nvrtcProgram program = nullptr;
        check(nvrtcCreateProgram(&program, text.c_str(), "kernel.cu", 0, nullptr, nullptr));
        const std::unique_ptr<nvrtcProgram, decltype(nvrtcDestroyProgram)> owner(&program, nvrtcDestroyProgram);
        const auto fetch = [&](auto get_size, auto get) {
            std::size_t size = 0;
            check(get_size(program, &size));
            std::string bytes(size, '\0');
            check(get(program, bytes.data()));
            return bytes;
        };
        if (nvrtcCompileProgram(program, static_cast<int>(options.size()), options.data()) != NVRTC_SUCCESS) {
            fail("NVRTC cannot compile the kernel:\n{}", fetch(nvrtcGetProgramLogSize, nvrtcGetProgramLog));
        }
        return fetch(nvrtcGetCUBINSize, nvrtcGetCUBIN);
    }
};

Nvrtc::Nvrtc(int architecture, int driver_version) {
    std::set<std::string> unfit;
    for (const std::string& place : places_to_look()) {
        try {
            api_ = std::make_shared<Api>(place);
        } catch (const std::runtime_error&) {
            continue;
        }
        target_ = api_->target_for(architecture);
        if (target_ > 0 && api_->major <= driver_version / 1000) return;
        unfit.insert(target_ > 0 ? fmt::format("NVRTC {} is too new for the driver, which is for CUDA {}.{}", version(),
                                               driver_version / 1000, driver_version % 1000 / 10)
                                 : fmt::format("NVRTC {} cannot compile for sm_{}", version(), architecture));
    }
    if (unfit.empty()) unfit = {"NVRTC (libnvrtc.so) is missing"};
    fail("{}; {}", fmt::join(unfit, ", and "), what_to_install(architecture, driver_version));
}

std::string Nvrtc::version() const {
    return fmt::format("{}.{}", api_->major, api_->minor);
}

CachedKernel Nvrtc::compile(const std::string& source) const {
    const std::string target = fmt::format("--gpu-architecture=sm_{}", target_);
    const std::array options = {target.c_str(),    "--std=c++17",      "--fmad=false",      "--ftz=false",
                                "--prec-div=true", "--prec-sqrt=true", "--disable-warnings"};
    const std::string text = fill("backends/cuda/prelude.h") + fill("sim/kernel/one_lane.h") + source;
    return cached_kernel(fmt::format("NVRTC {}{}{}", version(), fmt::join(options, ""), text),
                         [&] { return api_->compile(text, options); });
}

}  // namespace shoal
