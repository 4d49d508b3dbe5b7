#include "backends/cuda/nvrtc.hpp"

#include <nvrtc.h>

#include <array>
#include <span>

#include "backends/cuda/symbols.hpp"
#include "core/library.hpp"
#include "sim/assembly/templates.hpp"
#include "sim/kernel_cache.hpp"

namespace shoal {
namespace {

Library open_nvrtc() {
    // The toolkit that Shoal was built with comes first; then the newest on the library path.
    for (const char* name : {SHOAL_NVRTC_PATH, "libnvrtc.so.13", "libnvrtc.so.12", "libnvrtc.so.11.2"}) {
        try {
            return Library(name, RTLD_NODELETE);
        } catch (const std::runtime_error&) {
            continue;
        }
    }
    fail("NVRTC (libnvrtc.so) is missing; install the CUDA toolkit, or add its lib folder to LD_LIBRARY_PATH");
}

}  // namespace

struct Nvrtc::Api {
    Library library = open_nvrtc();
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

Nvrtc::Nvrtc() : api_(std::make_shared<Api>()) {}

std::string Nvrtc::compile(const std::string& source, int architecture) const {
    const std::string target = fmt::format("--gpu-architecture=sm_{}", architecture);
    const std::array options = {target.c_str(),    "--std=c++17",      "--fmad=false",      "--ftz=false",
                                "--prec-div=true", "--prec-sqrt=true", "--disable-warnings"};
    int major = 0;
    int minor = 0;
    api_->check(api_->nvrtcVersion(&major, &minor));
    const std::string text = fill("backends/cuda/prelude.h") + fill("sim/kernel/one_lane.h") + source;
    std::string key = fmt::format("NVRTC {}.{}", major, minor);
    for (const char* option : options) key += option;
    return cached_kernel(key + text, [&] { return api_->compile(text, options); }).binary;
}

}  // namespace shoal
