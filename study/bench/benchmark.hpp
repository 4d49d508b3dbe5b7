// What `shoal bench` measures on one machine, and its JSON file.
#pragma once

#include <optional>

#include "core/files.hpp"
#include "sim/evaluator.hpp"

namespace shoal {

/// Rates are agent-steps a second, with nothing overlapped.
struct BatchFigures {
    double worlds = 0;
    double rate = 0;  ///< of the median batch
    double least = 0;
    double most = 0;
    Spent spent;  ///< by the median batch

    [[nodiscard]] double kernel_rate() const { return rate * spent.total() / spent.kernel; }
};

struct DeviceFigures {
    std::string id;
    std::string name;
    std::string software;
    bool is_gpu = false;
    double units = 0;
    double cores = 0;
    double clock_hz = 0;
    double memory_bytes = 0;
    double compile_seconds = 0;
    bool was_cached = false;
    std::string bits;  ///< a hash of the scores of some fixed worlds
    double study_seconds = 0;
    std::vector<BatchFigures> batches;  ///< ascending, and never none

    [[nodiscard]] bool is_one_thread() const { return id == "openmp" && units == 1; }
    [[nodiscard]] const BatchFigures& best() const;
    [[nodiscard]] double best_kernel_rate() const;

    /// The least batch at which the kernel has 90% of its best rate.
    [[nodiscard]] double worlds_to_fill() const;

    /// The least batch from which on it is faster than `other`, if there is one.
    [[nodiscard]] std::optional<double> worlds_to_overtake(const DeviceFigures& other) const;
};

struct Benchmark {
    std::map<std::string, std::string> workload;  ///< all that two must share to be compared
    double individuals_per_agent_step = 0;
    double study_agent_steps = 0;
    std::string system;
    std::vector<DeviceFigures> devices;
    std::string label = {};  ///< the name of its file, if it was read from one
};

std::string benchmark_text(const Benchmark& benchmark);
Benchmark parse_benchmark(std::string_view text, const std::string& source);

/// Refuses files of different workloads, saying what differs.
std::vector<Benchmark> read_comparable(const std::vector<fs::path>& files);

/// Rows of cells, the header first.
using TextTable = std::vector<std::vector<std::string>>;

/// A page with the table, and charts of every device.
std::string comparison_page(std::span<const Benchmark> benchmarks, const TextTable& table, const std::string& legend);

/// Tells it from the devices of all these benchmarks.
std::string device_label(const Benchmark& benchmark, const DeviceFigures& device);

}  // namespace shoal
