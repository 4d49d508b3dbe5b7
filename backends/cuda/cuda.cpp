#include "backends/cuda/cuda.hpp"

#include <cuda.h>
#include <fmt/ranges.h>

#include <array>
#include <bit>
#include <optional>

#include "backends/cuda/nvrtc.hpp"
#include "backends/cuda/symbols.hpp"
#include "core/library.hpp"

// Makes a driver call, and fails with its name unless it succeeds.
#define SHOAL_CUDA(driver, function, ...) (driver).check((driver).function(__VA_ARGS__), #function)

namespace shoal {
namespace {

Library open_driver() {
    try {
        return Library("libcuda.so.1", RTLD_NODELETE);
    } catch (const std::runtime_error&) {
        fail("NVIDIA's driver (libcuda.so.1) is missing; if this machine has an NVIDIA GPU, install nvidia-driver");
    }
}

struct Driver {
    Library library = open_driver();
    SHOAL_SYMBOL(cuInit);
    SHOAL_SYMBOL(cuGetErrorString);
    SHOAL_SYMBOL(cuDriverGetVersion);
    SHOAL_SYMBOL(cuDeviceGetCount);
    SHOAL_SYMBOL(cuDeviceGet);
    SHOAL_SYMBOL(cuDeviceGetName);
    // The header would name a later version, which drivers before 470 lack.
    decltype(&::cuDeviceGetUuid) get_uuid = library.function<decltype(::cuDeviceGetUuid)>("cuDeviceGetUuid");
    SHOAL_SYMBOL(cuDeviceGetAttribute);
    SHOAL_SYMBOL(cuDeviceTotalMem);
    SHOAL_SYMBOL(cuDevicePrimaryCtxRetain);
    SHOAL_SYMBOL(cuDevicePrimaryCtxRelease);
    SHOAL_SYMBOL(cuCtxSetCurrent);
    SHOAL_SYMBOL(cuModuleLoadData);
    SHOAL_SYMBOL(cuModuleUnload);
    SHOAL_SYMBOL(cuModuleGetFunction);
    SHOAL_SYMBOL(cuStreamCreate);
    SHOAL_SYMBOL(cuStreamDestroy);
    SHOAL_SYMBOL(cuStreamSynchronize);
    SHOAL_SYMBOL(cuEventCreate);
    SHOAL_SYMBOL(cuEventDestroy);
    SHOAL_SYMBOL(cuEventRecord);
    SHOAL_SYMBOL(cuEventQuery);
    // Here too the header would name a version that older drivers lack.
    decltype(&::cuEventElapsedTime) elapsed_time =
        library.function<decltype(::cuEventElapsedTime)>("cuEventElapsedTime");
    SHOAL_SYMBOL(cuMemAlloc);
    SHOAL_SYMBOL(cuMemFree);
    SHOAL_SYMBOL(cuMemHostAlloc);
    SHOAL_SYMBOL(cuMemFreeHost);
    SHOAL_SYMBOL(cuMemcpyHtoDAsync);
    SHOAL_SYMBOL(cuMemcpyDtoHAsync);
    SHOAL_SYMBOL(cuLaunchKernel);

    void check(CUresult result, const char* call) const {
        if (result == CUDA_SUCCESS) return;
        const char* reason = nullptr;
        fail("CUDA: {} failed: {}", call, cuGetErrorString(result, &reason) == CUDA_SUCCESS ? reason : "unknown error");
    }
};

/// The device's primary context, which other CUDA libraries in the process share.
class Context {
public:
    Context(std::shared_ptr<const Driver> driver, CUdevice device) : driver_(std::move(driver)), device_(device) {
        SHOAL_CUDA(*driver_, cuDevicePrimaryCtxRetain, &context_, device_);
    }
    Context(const Context&) = delete;
    Context& operator=(const Context&) = delete;
    ~Context() { driver_->cuDevicePrimaryCtxRelease(device_); }

    /// The driver, ready for calls on this thread.
    [[nodiscard]] const Driver& enter() const {
        SHOAL_CUDA(*driver_, cuCtxSetCurrent, context_);
        return *driver_;
    }

    /// Takes a handle that `release` frees. A failure to free it has nobody to tell and loses nothing.
    template <class Handle, class Release>
    static std::shared_ptr<Handle> own(const std::shared_ptr<const Context>& context, Handle handle, Release release) {
        return {new Handle(handle), [context, release](Handle* owned) {
                    if (context->driver_->cuCtxSetCurrent(context->context_) == CUDA_SUCCESS) release(*owned);
                    delete owned;
                }};
    }

private:
    std::shared_ptr<const Driver> driver_;
    CUdevice device_;
    CUcontext context_ = nullptr;
};

struct CudaModule : Module {
    CudaModule(const std::shared_ptr<const Context>& context, const CachedKernel& cubin) {
        was_cached = cubin.was_there;
        const Driver& driver = context->enter();
        CUmodule loaded = nullptr;
        SHOAL_CUDA(driver, cuModuleLoadData, &loaded, cubin.binary.data());
        module = Context::own(context, loaded, driver.cuModuleUnload);
        SHOAL_CUDA(driver, cuModuleGetFunction, &kernel, loaded, "shoal_main");
    }

    std::shared_ptr<CUmodule> module;
    CUfunction kernel = nullptr;
};

class CudaQueue : public Queue {
public:
    explicit CudaQueue(std::shared_ptr<const Context> context) : context_(std::move(context)) {
        const Driver& driver = context_->enter();
        CUstream stream = nullptr;
        SHOAL_CUDA(driver, cuStreamCreate, &stream, CU_STREAM_NON_BLOCKING);
        stream_ = Context::own(context_, stream, driver.cuStreamDestroy);
        for (std::shared_ptr<CUevent>* mark : {&begun_, &ended_}) {
            CUevent event = nullptr;
            SHOAL_CUDA(driver, cuEventCreate, &event, CU_EVENT_DEFAULT);
            *mark = Context::own(context_, event, driver.cuEventDestroy);
        }
    }
    CudaQueue(const CudaQueue&) = delete;
    CudaQueue& operator=(const CudaQueue&) = delete;
    ~CudaQueue() override {  // work that was abandoned still uses the buffers
        std::ignore = failure_of([&] { context_->enter().cuStreamSynchronize(*stream_); });
    }

    void allocate(Buffer buffer, std::size_t bytes) override {
        const Driver& driver = context_->enter();
        SHOAL_CUDA(driver, cuStreamSynchronize, *stream_);
        memory(buffer).reset();
        CUdeviceptr address = 0;
        SHOAL_CUDA(driver, cuMemAlloc, &address, bytes);
        memory(buffer) = Context::own(context_, address, driver.cuMemFree);
        if (buffer != Buffer::data) return;
        pinned_.reset();
        void* host = nullptr;
        SHOAL_CUDA(driver, cuMemHostAlloc, &host, bytes, 0);
        pinned_ = Context::own(context_, host, driver.cuMemFreeHost);
        staging_ = {static_cast<float*>(host), bytes / sizeof(float)};
    }

    std::span<float> staging() override { return staging_; }

    void upload(Buffer buffer, std::span<const std::byte> bytes) override {
        const Driver& driver = context_->enter();
        SHOAL_CUDA(driver, cuMemcpyHtoDAsync, *memory(buffer), bytes.data(), bytes.size(), *stream_);
    }

    void download(Buffer buffer, std::span<std::byte> bytes) override {
        const Driver& driver = context_->enter();
        SHOAL_CUDA(driver, cuMemcpyDtoHAsync, bytes.data(), *memory(buffer), bytes.size(), *stream_);
        SHOAL_CUDA(driver, cuStreamSynchronize, *stream_);
    }

    void launch(const Module& module, const Launch& launch) override {
        const Driver& driver = context_->enter();
        Launch values = launch;
        std::array<void*, 9> arguments = {buffers_[0].get(), buffers_[1].get(), buffers_[2].get(),
                                          buffers_[3].get(), &values.worlds,    &values.first_step,
                                          &values.last_step, &values.stages,    &values.fullness};
        SHOAL_CUDA(driver, cuEventRecord, *begun_, *stream_);
        SHOAL_CUDA(driver, cuLaunchKernel, dynamic_cast<const CudaModule&>(module).kernel,
                   static_cast<unsigned>(launch.blocks), 1, 1, static_cast<unsigned>(launch.threads), 1, 1, 0, *stream_,
                   arguments.data(), nullptr);
        SHOAL_CUDA(driver, cuEventRecord, *ended_, *stream_);
    }

    [[nodiscard]] bool runs_apart() const override { return true; }

    std::optional<double> launch_seconds() override {
        const Driver& driver = context_->enter();
        const CUresult state = driver.cuEventQuery(*ended_);
        if (state == CUDA_ERROR_NOT_READY) return std::nullopt;
        driver.check(state, "a launch");
        float milliseconds = 0;
        SHOAL_CUDA(driver, elapsed_time, &milliseconds, *begun_, *ended_);
        return milliseconds / 1e3;
    }

private:
    std::shared_ptr<CUdeviceptr>& memory(Buffer buffer) { return buffers_.at(static_cast<std::size_t>(buffer)); }

    std::shared_ptr<const Context> context_;
    std::shared_ptr<CUstream> stream_;
    std::shared_ptr<CUevent> begun_;
    std::shared_ptr<CUevent> ended_;
    std::array<std::shared_ptr<CUdeviceptr>, buffer_count> buffers_;
    std::shared_ptr<void*> pinned_;
    std::span<float> staging_;
};

/// From the table of arithmetic throughput in NVIDIA's programming guide.
int cores_in_a_multiprocessor(int architecture) {
    if (architecture < 50) return 192;
    return architecture == 60 || (architecture >= 70 && architecture <= 80) ? 64 : 128;
}

class CudaDevice : public Device {
public:
    CudaDevice(std::shared_ptr<const Driver> driver, int index) : driver_(std::move(driver)) {
        SHOAL_CUDA(*driver_, cuDriverGetVersion, &driver_version_);
        SHOAL_CUDA(*driver_, cuDeviceGet, &device_, index);
        std::array<char, 256> name{};
        SHOAL_CUDA(*driver_, cuDeviceGetName, name.data(), static_cast<int>(name.size()), device_);
        std::size_t memory = 0;
        SHOAL_CUDA(*driver_, cuDeviceTotalMem, &memory, device_);
        CUuuid uuid{};
        SHOAL_CUDA(*driver_, get_uuid, &uuid, device_);
        const int units = ask(CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT);
        info_ = {.id = fmt::format("cuda:{}", index),
                 .name = name.data(),
                 .is_gpu = true,
                 .units = units,
                 .memory_bytes = memory,
                 .max_buffer_bytes = memory,
                 .card = fmt::format("{:02x}", fmt::join(std::bit_cast<std::array<std::uint8_t, 16>>(uuid), "")),
                 .software = fmt::format("sm_{}, driver for CUDA {}.{}", architecture(), driver_version_ / 1000,
                                         driver_version_ % 1000 / 10),
                 .cores = units * cores_in_a_multiprocessor(architecture()),
                 .clock_hz = 1e3 * ask(CU_DEVICE_ATTRIBUTE_CLOCK_RATE)};
    }

    [[nodiscard]] const DeviceInfo& info() const override { return info_; }

    [[nodiscard]] DeviceLimits limits() const override {
        return {1,
                ask(CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK),
                ask(CU_DEVICE_ATTRIBUTE_WARP_SIZE),
                static_cast<std::size_t>(ask(CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK)),
                true,
                architecture() >= 80 ? Culling::cards : Culling::bins};
    }

    std::shared_ptr<const Module> compile(const std::string& source, int /*most_registers*/) override {
        if (!nvrtc_) info_.software += ", NVRTC " + nvrtc_.emplace(architecture(), driver_version_).version();
        return std::make_shared<CudaModule>(context(), nvrtc_->compile(source));
    }

    std::unique_ptr<Queue> open_queue() override { return std::make_unique<CudaQueue>(context()); }

private:
    [[nodiscard]] int ask(CUdevice_attribute attribute) const {
        int value = 0;
        SHOAL_CUDA(*driver_, cuDeviceGetAttribute, &value, attribute, device_);
        return value;
    }

    [[nodiscard]] int architecture() const {
        return 10 * ask(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR) +
               ask(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR);
    }

    const std::shared_ptr<const Context>& context() {
        if (!context_) context_ = std::make_shared<Context>(driver_, device_);
        return context_;
    }

    std::shared_ptr<const Driver> driver_;
    int driver_version_ = 0;
    std::optional<Nvrtc> nvrtc_;
    CUdevice device_ = 0;
    DeviceInfo info_;
    std::shared_ptr<const Context> context_;
};

}  // namespace

Discovery discover_cuda() {
    try {
        const auto driver = std::make_shared<const Driver>();
        SHOAL_CUDA(*driver, cuInit, 0);
        int count = 0;
        SHOAL_CUDA(*driver, cuDeviceGetCount, &count);
        if (count == 0) return {{}, "NVIDIA's driver finds no GPU"};
        Discovery found;
        for (int index = 0; index < count; ++index) {
            found.devices.push_back(std::make_shared<CudaDevice>(driver, index));
        }
        return found;
    } catch (const std::runtime_error& error) {
        return {{}, error.what()};
    }
}

}  // namespace shoal
