#include "backends/openmp/openmp.hpp"

#include <omp.h>

#include <array>
#include <cstring>
#include <fstream>

#include "backends/openmp/compiler.hpp"
#include "core/environment.hpp"
#include "core/library.hpp"
#include "core/text.hpp"
#include "sim/assembly/templates.hpp"
#include "sim/kernel_cache.hpp"

namespace shoal {
namespace {

using Kernel = void(const void* jobs, const void* data, void* stores, void* results, int worlds, int first_step,
                    int last_step, int stages, int fullness, int block);

/// A world this small lives on its thread's stack, and so in that core's cache.
constexpr std::size_t stack_store_bytes = std::size_t{256} << 10;

struct CpuModule : Module {
    explicit CpuModule(const CachedKernel& cached)
        : library(cached.file), kernel(library.function<Kernel>("shoal_main")) {
        was_cached = cached.was_there;
    }

    Library library;
    Kernel* kernel;
};

class CpuQueue : public Queue {
public:
    explicit CpuQueue(int threads) : threads_(threads) {}

    void allocate(Buffer buffer, std::size_t bytes) override {
        memory(buffer).reset();
        memory(buffer).reset(operator new(bytes, cache_line));
        if (buffer == Buffer::data) staging_ = {static_cast<float*>(memory(buffer).get()), bytes / sizeof(float)};
    }
    std::span<float> staging() override { return staging_; }
    void upload(Buffer buffer, std::span<const std::byte> bytes) override {
        if (bytes.data() != memory(buffer).get()) std::memcpy(memory(buffer).get(), bytes.data(), bytes.size());
    }
    void download(Buffer buffer, std::span<std::byte> bytes) override {
        std::memcpy(bytes.data(), memory(buffer).get(), bytes.size());
    }

    void launch(const Module& module, const Launch& launch) override {
        Kernel* const kernel = dynamic_cast<const CpuModule&>(module).kernel;
#pragma omp parallel for schedule(guided) num_threads(threads_) if (launch.blocks > 1)
        for (int block = 0; block < launch.blocks; ++block) {
            kernel(buffers_[0].get(), buffers_[1].get(), buffers_[2].get(), buffers_[3].get(), launch.worlds,
                   launch.first_step, launch.last_step, launch.stages, launch.fullness, block);
        }
    }

private:
    static constexpr std::align_val_t cache_line{64};
    struct Free {
        void operator()(void* memory) const { operator delete(memory, cache_line); }
    };
    using Memory = std::unique_ptr<void, Free>;

    Memory& memory(Buffer buffer) {
        return buffers_.at(static_cast<std::size_t>(buffer));
    }

    int threads_;
    std::array<Memory, buffer_count> buffers_;
    std::span<float> staging_;  ///< the data buffer itself
};

std::string processor_name() {
    std::ifstream facts("/proc/cpuinfo");
    for (std::string line; std::getline(facts, line);) {
        if (line.starts_with("model name")) return std::string(trim(split(line, ':').back()));
    }
    return "CPU";
}

class CpuDevice : public Device {
public:
    explicit CpuDevice(const CpuOptions& options)
        : compiler_(options.compiler.empty() ? environment("SHOAL_CXX", "c++") : options.compiler,
                    options.flags.empty() ? environment("SHOAL_CXXFLAGS", "-march=native") : options.flags) {
        const char* vectors = "128-bit vectors";
        if (options.scalar || compiler_.defines("SHOAL_SCALAR")) {
            vectors = "no vectors";
            lanes_ = 1;
        } else if (compiler_.defines("__AVX512F__")) {
            vectors = "AVX-512";
            lanes_ = 16;
        } else if (compiler_.defines("__AVX2__") && compiler_.defines("__FMA__")) {
            vectors = "AVX2";
            lanes_ = 8;
        }
        const int threads = options.threads > 0 ? options.threads : omp_get_max_threads();
        const std::string name =
            fmt::format("{}, {} thread{}, {}", processor_name(), threads, threads == 1 ? "" : "s", vectors);
        info_ = {
            "openmp",        name, false, threads, host_memory_bytes(), host_memory_bytes(), "", compiler_.version(),
            threads * lanes_};
    }

    [[nodiscard]] const DeviceInfo& info() const override { return info_; }
    [[nodiscard]] DeviceLimits limits() const override {
        return {lanes_, 1, 1, stack_store_bytes, false, lanes_ == 16 ? Culling::bins : Culling::none};
    }

    std::shared_ptr<const Module> compile(const std::string& source, int /*most_registers*/) override {
        const std::string text = fill("backends/openmp/prelude.h", {{"lanes", lanes_}}) +
                                 fill(lanes_ == 1 ? "sim/kernel/one_lane.h" : "backends/openmp/simd_lanes.h") + source;
        return std::make_shared<CpuModule>(
            cached_kernel(compiler_.identity() + text, [&] { return compiler_.compile(text); }));
    }

    std::unique_ptr<Queue> open_queue() override { return std::make_unique<CpuQueue>(info_.units); }

private:
    CpuCompiler compiler_;
    int lanes_ = 4;
    DeviceInfo info_;
};

}  // namespace

Discovery discover_openmp(const CpuOptions& options) {
    try {
        return {{std::make_shared<CpuDevice>(options)}, ""};
    } catch (const std::runtime_error& error) {
        return {{}, error.what()};
    }
}

}  // namespace shoal
