#include "study/bench/benchmark.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "study/manifest.hpp"
#include "study/pages/json.hpp"
#include "study/pages/page.hpp"

namespace shoal {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Spent, breeding, upload, kernel, download)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(BatchFigures, worlds, rate, least, most, spent)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(DeviceFigures, id, name, software, is_gpu, units, cores, clock_hz, memory_bytes,
                                   compile_seconds, was_cached, bits, study_seconds, batches)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Benchmark, workload, individuals_per_agent_step, study_agent_steps, system, devices)

namespace {

constexpr int format_version = 1;
constexpr std::size_t max_file_bytes = std::size_t{4} << 20;

bool is_measured(const DeviceFigures& device) {
    const auto is_positive = [](const BatchFigures& batch) {
        return batch.worlds > 0 && batch.least > 0 && batch.rate > 0 && batch.spent.kernel > 0;
    };
    return !device.batches.empty() && std::ranges::all_of(device.batches, is_positive) &&
           std::ranges::is_sorted(device.batches, {}, &BatchFigures::worlds);
}

}  // namespace

const BatchFigures& DeviceFigures::best() const {
    return *std::ranges::max_element(batches, {}, &BatchFigures::rate);
}

double DeviceFigures::best_kernel_rate() const {
    return std::ranges::max(batches, {}, &BatchFigures::kernel_rate).kernel_rate();
}

double DeviceFigures::worlds_to_fill() const {
    const double enough = 0.9 * best_kernel_rate();
    for (const BatchFigures& batch : batches) {
        if (batch.kernel_rate() >= enough) return batch.worlds;
    }
    return batches.back().worlds;
}

std::optional<double> DeviceFigures::worlds_to_overtake(const DeviceFigures& other) const {
    std::optional<double> from;
    for (const BatchFigures& batch : batches) {
        const auto same = std::ranges::lower_bound(other.batches, batch.worlds, {}, &BatchFigures::worlds);
        if (batch.rate <= (same == other.batches.end() ? other.best() : *same).rate) {
            from.reset();
        } else if (!from) {
            from = batch.worlds;
        }
    }
    return from;
}

std::string benchmark_text(const Benchmark& benchmark) {
    Json json = benchmark;
    json["bench_format_version"] = format_version;
    json["shoal_version"] = SHOAL_VERSION;
    return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

Benchmark parse_benchmark(std::string_view text, const std::string& source) {
    try {
        const Json json = Json::parse(text);
        if (json.at("bench_format_version") != format_version) {
            refuse_at({source}, "this is from a later release of Shoal; use that one");
        }
        auto benchmark = json.get<Benchmark>();
        if (benchmark.devices.empty() || !std::ranges::all_of(benchmark.devices, is_measured)) {
            refuse_at({source}, "damaged: it needs devices, each with the rates of ascending batches");
        }
        return benchmark;
    } catch (const Json::exception& error) {
        refuse_at({source}, "damaged, or not from `shoal bench --json`: {}", error.what());
    }
}

std::vector<Benchmark> read_comparable(const std::vector<fs::path>& files) {
    std::vector<Benchmark> all;
    for (const fs::path& file : files) {
        Benchmark& one = all.emplace_back(parse_benchmark(read_file(file, max_file_bytes), file.string()));
        const bool has_namesake = std::ranges::count(files, file.stem(), &fs::path::stem) > 1;
        one.label = has_namesake ? file : file.stem();
        if (one.workload == all.front().workload) continue;
        std::vector<std::string> found =
            differences(all.front().workload, one.workload, "in " + files.front().string(), "in " + file.string());
        found.resize(std::min<std::size_t>(found.size(), 3));
        refuse("--compare: these are of different workloads: {}", fmt::join(found, "; "));
    }
    return all;
}

std::string device_label(const Benchmark& benchmark, const DeviceFigures& device) {
    return fmt::format("{}{}{}{}", benchmark.label, benchmark.label.empty() ? "" : ": ", device.id,
                       device.is_one_thread() ? ", 1 thread" : "");
}

std::string comparison_page(std::span<const Benchmark> benchmarks, const TextTable& table, const std::string& legend) {
    Json json = {{"workload", benchmarks.front().workload}, {"table", table}, {"legend", legend}};
    for (const Benchmark& benchmark : benchmarks) {
        for (const DeviceFigures& device : benchmark.devices) {
            Json& entry = json["devices"].emplace_back(device);
            entry["label"] = device_label(benchmark, device);
            entry["system"] = benchmark.system;
        }
    }
    return bench_page(json_text(json));
}

}  // namespace shoal
