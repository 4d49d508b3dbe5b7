#include "backends/opencl/opencl.hpp"

#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#define CL_HPP_TARGET_OPENCL_VERSION 120
#include <fmt/ranges.h>

#include <CL/opencl.hpp>
#include <algorithm>
#include <array>
#include <cstdlib>
#include <map>
#include <optional>

#include "backends/opencl/loader.hpp"
#include "core/text.hpp"
#include "sim/assembly/templates.hpp"
#include "sim/kernel_cache.hpp"

namespace shoal {
namespace {

constexpr cl_uint amd_vendor = 0x1002;
constexpr cl_uint nvidia_vendor = 0x10DE;

/// The bindings' own exception names the call and leaves out the error code.
template <class Work>
auto checked(const Work& work) {
    try {
        return work();
    } catch (const cl::Error& error) {
        fail("OpenCL: {} failed with error {}", error.what(), error.err());
    }
}

struct OpenClModule : Module {
    OpenClModule(cl::Program built, const cl::Device& device, bool from_cache) : program(std::move(built)) {
        was_cached = from_cache;
        // NVIDIA's driver says 256 of any kernel, though it fits the registers to the size that the kernel requires.
        if (device.getInfo<CL_DEVICE_VENDOR_ID>() == nvidia_vendor) return;
        max_threads =
            static_cast<int>(cl::Kernel(program, "shoal_main").getWorkGroupInfo<CL_KERNEL_WORK_GROUP_SIZE>(device));
    }

    cl::Program program;
};

/// A mapped buffer that no kernel uses is OpenCL 1.2's way to ask for page-locked memory.
class PinnedMemory {
public:
    PinnedMemory(const cl::Context& context, cl::CommandQueue queue, std::size_t bytes)
        : queue_(std::move(queue)),
          buffer_(context, CL_MEM_ALLOC_HOST_PTR, bytes),
          words_(static_cast<float*>(queue_.enqueueMapBuffer(buffer_, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0, bytes)),
                 bytes / sizeof(float)) {}
    PinnedMemory(const PinnedMemory&) = delete;
    PinnedMemory& operator=(const PinnedMemory&) = delete;
    ~PinnedMemory() {  // a failure to unmap has nobody to tell and loses nothing
        clEnqueueUnmapMemObject(queue_(), buffer_(), words_.data(), 0, nullptr, nullptr);
        clFinish(queue_());
    }

    [[nodiscard]] std::span<float> words() const { return words_; }

private:
    cl::CommandQueue queue_;
    cl::Buffer buffer_;
    std::span<float> words_;
};

class OpenClQueue : public Queue {
public:
    OpenClQueue(const cl::Context& context, const cl::Device& device)
        : context_(context), queue_(context, device, CL_QUEUE_PROFILING_ENABLE) {}

    void allocate(Buffer buffer, std::size_t bytes) override {
        checked([&] {
            memory(buffer) = cl::Buffer();
            memory(buffer) = cl::Buffer(context_, CL_MEM_READ_WRITE, bytes);
            if (buffer == Buffer::data) pinned_.emplace(context_, queue_, bytes);
        });
    }
    std::span<float> staging() override { return pinned_ ? pinned_->words() : std::span<float>{}; }
    void upload(Buffer buffer, std::span<const std::byte> bytes) override {
        const bool waits = bytes.data() != std::as_bytes(staging()).data();
        checked([&] {
            queue_.enqueueWriteBuffer(memory(buffer), waits ? CL_TRUE : CL_FALSE, 0, bytes.size(), bytes.data());
        });
    }
    void download(Buffer buffer, std::span<std::byte> bytes) override {
        checked([&] { queue_.enqueueReadBuffer(memory(buffer), CL_TRUE, 0, bytes.size(), bytes.data()); });
    }

    void launch(const Module& module, const Launch& launch) override {
        checked([&] {
            // A kernel object holds its arguments, so threads cannot share one.
            const cl::Program& program = dynamic_cast<const OpenClModule&>(module).program;
            cl::Kernel& kernel = kernels_.try_emplace(program(), program, "shoal_main").first->second;
            cl_uint argument = 0;
            for (const cl::Buffer& buffer : buffers_) kernel.setArg(argument++, buffer);
            for (const cl_int value :
                 {launch.worlds, launch.first_step, launch.last_step, launch.stages, launch.fullness}) {
                kernel.setArg(argument++, value);
            }
            const auto threads = static_cast<std::size_t>(launch.threads);
            queue_.enqueueNDRangeKernel(kernel, cl::NullRange, static_cast<std::size_t>(launch.blocks) * threads,
                                        threads, nullptr, &launched_);
            queue_.flush();
        });
    }

    [[nodiscard]] bool runs_apart() const override { return true; }

    std::optional<double> launch_seconds() override {
        return checked([&]() -> std::optional<double> {
            if (launched_.getInfo<CL_EVENT_COMMAND_EXECUTION_STATUS>() > CL_COMPLETE) return std::nullopt;
            launched_.wait();  // which reports a failure
            return 1e-9 * static_cast<double>(launched_.getProfilingInfo<CL_PROFILING_COMMAND_END>() -
                                              launched_.getProfilingInfo<CL_PROFILING_COMMAND_START>());
        });
    }

private:
    cl::Buffer& memory(Buffer buffer) { return buffers_.at(static_cast<std::size_t>(buffer)); }

    cl::Context context_;
    cl::CommandQueue queue_;
    cl::Event launched_;
    std::optional<PinnedMemory> pinned_;  ///< whose end waits for the queue
    std::array<cl::Buffer, buffer_count> buffers_;
    std::map<cl_program, cl::Kernel> kernels_;
};

bool is_gpu(const cl::Device& device) {
    return (device.getInfo<CL_DEVICE_TYPE>() & CL_DEVICE_TYPE_GPU) != 0;
}

/// NVIDIA's driver gives the UUID that CUDA does.
std::string card_of(const cl::Device& device) {
    if (!is_gpu(device) || device.getInfo<CL_DEVICE_EXTENSIONS>().find("cl_khr_device_uuid") == std::string::npos) {
        return "";
    }
    return fmt::format("{:02x}", fmt::join(device.getInfo<CL_DEVICE_UUID_KHR>(), ""));
}

class OpenClDevice : public Device {
public:
    OpenClDevice(cl::Device device, std::size_t index) : device_(std::move(device)) {
        const cl::Platform platform(device_.getInfo<CL_DEVICE_PLATFORM>());
        info_ = {fmt::format("opencl:{}", index),
                 fmt::format("{} ({})", trim(device_.getInfo<CL_DEVICE_NAME>()), platform.getInfo<CL_PLATFORM_NAME>()),
                 is_gpu(device_),
                 static_cast<int>(device_.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>()),
                 device_.getInfo<CL_DEVICE_GLOBAL_MEM_SIZE>(),
                 device_.getInfo<CL_DEVICE_MAX_MEM_ALLOC_SIZE>(),
                 card_of(device_),
                 fmt::format("{}, driver {}", trim(device_.getInfo<CL_DEVICE_VERSION>()),
                             device_.getInfo<CL_DRIVER_VERSION>()),
                 0,
                 1e6 * device_.getInfo<CL_DEVICE_MAX_CLOCK_FREQUENCY>()};
        const std::size_t threads = std::min(device_.getInfo<CL_DEVICE_MAX_WORK_GROUP_SIZE>(),
                                             device_.getInfo<CL_DEVICE_MAX_WORK_ITEM_SIZES>().front());
        // OpenCL 1.2 tells the warp size only of a built kernel; a wrong guess costs a little speed and no more.
        // The reserve is for what a driver keeps in local memory for itself.
        constexpr std::size_t reserve = 64;
        limits_ = {1, static_cast<int>(threads), device_.getInfo<CL_DEVICE_VENDOR_ID>() == amd_vendor ? 64 : 32,
                   std::max<std::size_t>(device_.getInfo<CL_DEVICE_LOCAL_MEM_SIZE>(), reserve) - reserve, info_.is_gpu};
        if (device_.getInfo<CL_DEVICE_VENDOR_ID>() == nvidia_vendor) {  // whose compiler takes a vote in PTX
            limits_.culling =
                device_.getInfo<CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV>() >= 8 ? Culling::cards : Culling::bins;
        }
        // Asking for exact division fails the build on a device that lacks it. The probe reports that device.
        if ((device_.getInfo<CL_DEVICE_SINGLE_FP_CONFIG>() & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT) != 0) {
            options_ += " -cl-fp32-correctly-rounded-divide-sqrt";
        }
        identity_ = fmt::format("{}\n{}\n{}\n", info_.name, platform.getInfo<CL_PLATFORM_VERSION>(),
                                device_.getInfo<CL_DRIVER_VERSION>());
    }

    [[nodiscard]] const DeviceInfo& info() const override { return info_; }
    [[nodiscard]] DeviceLimits limits() const override { return limits_; }

    std::shared_ptr<const Module> compile(const std::string& source, int most_registers) override {
        const std::string text = fill("backends/opencl/prelude.h") + fill("sim/kernel/one_lane.h") + source;
        return checked([&] {
            std::string options = options_;
            if (most_registers > 0 && device_.getInfo<CL_DEVICE_VENDOR_ID>() == nvidia_vendor) {
                options += fmt::format(" -cl-nv-maxrregcount={} -DSH_REGISTERS_ARE_CAPPED", most_registers);
            }
            cl::Program program;
            const CachedKernel cached = cached_kernel(identity_ + options + text, [&] {
                program = build(cl::Program(context(), text), options);
                const std::vector<unsigned char> binary = program.getInfo<CL_PROGRAM_BINARIES>().front();
                return std::string(binary.begin(), binary.end());
            });
            if (program() == nullptr) {
                const cl::Program::Binaries binaries = {{cached.binary.begin(), cached.binary.end()}};
                program = build(cl::Program(context(), {device_}, binaries), options);
            }
            return std::make_shared<OpenClModule>(program, device_, cached.was_there);
        });
    }

    std::unique_ptr<Queue> open_queue() override {
        return checked([&] { return std::make_unique<OpenClQueue>(context(), device_); });
    }

private:
    const cl::Context& context() {
        if (context_() == nullptr) context_ = cl::Context(device_);
        return context_;
    }

    [[nodiscard]] cl::Program build(cl::Program program, const std::string& options) const {
        try {
            program.build({device_}, options.c_str());
        } catch (const cl::BuildError&) {
            fail("OpenCL cannot compile the kernel:\n{}", program.getBuildInfo<CL_PROGRAM_BUILD_LOG>(device_));
        }
        return program;
    }

    cl::Device device_;
    cl::Context context_;
    DeviceInfo info_;
    DeviceLimits limits_;
    std::string options_ = "-cl-std=CL1.2 -w";
    std::string identity_;
};

}  // namespace

Discovery discover_opencl() {
    // PoCL's default, which vectorises over work-items, can lose a store that only one of them makes.
    // It reads this variable when it first compiles, and other drivers ignore it.
    setenv("POCL_WORK_GROUP_METHOD", "loops", 0);  // NOLINT(concurrency-mt-unsafe): devices are found before any work
    Discovery found;
    try {
        open_opencl_loader();
        std::vector<cl::Platform> platforms;
        cl::Platform::get(&platforms);
        std::vector<cl::Device> devices;
        for (const cl::Platform& platform : platforms) {
            std::vector<cl::Device> own;
            platform.getDevices(CL_DEVICE_TYPE_ALL, &own);
            devices.insert(devices.end(), own.begin(), own.end());
        }
        std::stable_partition(devices.begin(), devices.end(), is_gpu);
        for (const cl::Device& device : devices) {
            found.devices.push_back(std::make_shared<OpenClDevice>(device, found.devices.size()));
        }
    } catch (const cl::Error& error) {
        if (error.err() != CL_PLATFORM_NOT_FOUND_KHR) {
            return {{}, fmt::format("{} failed with error {}; reinstall the OpenCL driver", error.what(), error.err())};
        }
    } catch (const std::runtime_error& error) {
        return {{}, error.what()};
    }
    if (found.devices.empty()) found.why_none = explain_opencl_drivers();
    return found;
}

}  // namespace shoal
