// What a back end provides: it compiles, allocates and launches, and knows nothing of models.
#pragma once

#include <climits>
#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace shoal {

/// How a gather avoids pairs that are out of reach (sim/kernel/bins.h). No choice changes a result.
enum class Culling {
    none,
    bins,   ///< for lanes that can vote, and can each quickly read a word of their own
    cards,  ///< as well, for a multiprocessor with 96 KB or more on chip
};

/// What the shape of a kernel depends on. No choice made from these changes a result.
struct DeviceLimits {
    int lanes = 1;        ///< agents that one thread carries at once
    int max_threads = 1;  ///< in a block
    int warp = 1;         ///< threads that run in lockstep
    std::size_t on_chip_bytes = 0;
    bool is_gpu = false;              ///< so that its warps are real, and idle threads in one cost as much as busy ones
    Culling culling = Culling::none;  ///< the most that pays
};

struct DeviceInfo {
    std::string id;  ///< as `--device` takes it
    std::string name;
    bool is_gpu = false;
    int units = 1;  ///< multiprocessors, or threads of a CPU
    std::size_t memory_bytes = 0;
    std::size_t max_buffer_bytes = 0;
    std::string card = {};  ///< the same for one GPU under any back end; empty for a CPU, or if the driver won't say
    std::string software = {};  ///< the versions of the driver or the compiler
    int cores = 0;              ///< 32-bit lanes in all; 0 if that is not known
    double clock_hz = 0;        ///< 0 if that is not known
};

/// The kernel's buffer arguments, in order.
enum class Buffer { jobs, data, stores, results };
constexpr std::size_t buffer_count = 4;

/// The launch's size, then the kernel's other arguments, in order.
struct Launch {
    static constexpr int full = 256;

    int blocks = 0;
    int threads = 1;
    int worlds = 0;
    int first_step = 0;
    int last_step = 0;
    int stages = 0;
    int fullness = full;  ///< how far the device has other work to do while a thread waits
};

/// A compiled `shoal_main`. Any queue of the device that compiled it can launch it.
class Module {
public:
    virtual ~Module() = default;

    bool was_cached = false;
    int max_threads = INT_MAX;  ///< in a block. A driver may allow a large kernel fewer than the device's limit.
};

/// A set of buffers and a stream of work, for one thread at a time. Work is done in the order asked.
class Queue {
public:
    virtual ~Queue() = default;

    /// Replaces the buffer with one of undefined content.
    virtual void allocate(Buffer buffer, std::size_t bytes) = 0;

    /// Host memory as large as the data buffer, from which that uploads fastest. It lasts until `allocate`.
    virtual std::span<float> staging() = 0;

    /// The staging memory must stay as it is until the next launch has ended. Any other is free at once.
    virtual void upload(Buffer buffer, std::span<const std::byte> bytes) = 0;
    /// Waits for all that came before.
    virtual void download(Buffer buffer, std::span<std::byte> bytes) = 0;
    virtual void launch(const Module& module, const Launch& launch) = 0;

    /// Whether `launch` only sets the work going. If not, it does it.
    [[nodiscard]] virtual bool runs_apart() const { return false; }
    /// If so, how long the last launch took; nothing until it has ended.
    virtual std::optional<double> launch_seconds() { return std::nullopt; }
};

/// Listing a device is cheap: it sets itself up when first asked to work. It outlives its modules and queues.
class Device {
public:
    virtual ~Device() = default;

    [[nodiscard]] virtual const DeviceInfo& info() const = 0;
    [[nodiscard]] virtual DeviceLimits limits() const = 0;

    /// Puts the dialect's prelude before `source`, and compiles it or finds it in the cache.
    /// `most_registers` is a wish, or 0.
    virtual std::shared_ptr<const Module> compile(const std::string& source, int most_registers) = 0;
    virtual std::unique_ptr<Queue> open_queue() = 0;
};

/// A back end's devices or, if it has none, the reason and what to install.
struct Discovery {
    std::vector<std::shared_ptr<Device>> devices;
    std::string why_none;
};

}  // namespace shoal
