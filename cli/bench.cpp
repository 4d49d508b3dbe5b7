#include <algorithm>

#include "backends/openmp/openmp.hpp"
#include "cli/bench_tables.hpp"
#include "cli/printing.hpp"
#include "core/parallel.hpp"
#include "core/text.hpp"
#include "study/bench/measure.hpp"

namespace shoal::cli {
namespace {

constexpr std::string_view usual_experiment =
    "{model: flock, evolution: {population: 500, generations: 100}, seeds: 10}";

std::vector<AbsentCard> cards_of(const BenchRequest& request) {
    std::vector<AbsentCard> cards;
    for (const std::string& text : request.cards) cards.push_back(read_card(text));
    return cards;
}

/// A card comes once for each back end that has it. One CPU thread, the yardstick, comes last.
std::vector<ChosenDevice> devices_to_time(const DeviceRequest& request) {
    Choice choice;
    if (const std::string name = lower(trim(request.name)); name == "auto" || name == "all") {
        for (const BackEnd& back_end : discover_all(request.threads)) {
            for (const auto& device : back_end.found.devices) choice.devices.push_back({device});
            if (!back_end.found.devices.empty()) continue;
            choice.notes.push_back(fmt::format("no {}: {}", back_end.name, back_end.found.why_none));
        }
    } else {
        choice = named_devices(request.name, request.threads);
    }
    print_notes(choice.notes);
    std::erase_if(choice.devices, [](const ChosenDevice& one) {
        return one.device->info().id == "openmp" && one.device->info().units == 1;
    });
    for (const auto& device : discover_openmp({1, "", ""}).devices) choice.devices.push_back({device});
    return choice.devices;
}

void print_estimates(std::span<const Benchmark> benchmarks, std::vector<AbsentCard> cards) {
    if (cards.empty()) cards = cards_not_in(benchmarks);
    const std::optional<Scaling> scaling = Scaling::from(benchmarks);
    if (cards.empty() || !scaling) return;
    fmt::print("\nEstimates for absent cards. These are NOT measurements.\n");
    print_table(estimates_table(cards, *scaling, benchmarks.front().study_agent_steps));
    fmt::print("{}\n", wrapped(fmt::format("Method: {}. It assumes a study that fills the card.", scaling->method)));
}

int compare(const BenchRequest& request) {
    const std::vector<AbsentCard> cards = cards_of(request);
    const std::vector<Benchmark> benchmarks = read_comparable({request.compared.begin(), request.compared.end()});
    check_output(request.chart, "--out");
    const Summary summary = summarise(benchmarks);
    write_file(request.chart, comparison_page(benchmarks, summary.table, summary.legend));
    for (const Benchmark& benchmark : benchmarks) {
        for (const DeviceFigures& device : benchmark.devices) {
            fmt::print("{} is {}\n", device_label(benchmark, device), device.name);
        }
    }
    print_summary(summary);
    print_estimates(benchmarks, cards);
    fmt::print("\nchart: {}\n", request.chart);
    return exit_done;
}

}  // namespace

int bench(const Common& common, const BenchRequest& request) {
    if (!request.compared.empty()) return compare(request);
    const std::vector<AbsentCard> cards = cards_of(request);
    check_output(request.json, "--json");
    const Experiment experiment = common.experiment.empty() ? read_experiment(usual_experiment, "flock", common.sets)
                                                            : load_experiment(common.experiment, common.sets);
    if (common.device.threads > 0) set_host_threads(common.device.threads);
    const std::vector<ChosenDevice> devices = devices_to_time(common.device);
    const Bench bench(experiment, common.device.memory_bytes, request.longest_seconds);
    Benchmark benchmark = bench.describe();
    fmt::print("{}: {}, {} agent-steps; timing episodes of {} steps\n", experiment.model->files.folder,
               size_text(experiment), count_text(benchmark.study_agent_steps), benchmark.workload.at("steps timed"));

    for (const ChosenDevice& chosen : devices) {
        const std::string failure = failure_of([&] { benchmark.devices.push_back(bench.measure(chosen)); });
        if (!failure.empty()) {
            print_notes({fmt::format("passing over {}: {}", chosen.device->info().id, failure)});
            continue;
        }
        const DeviceFigures& device = benchmark.devices.back();
        fmt::print("\n{}: {} ({})\n", device.id, device.name, device.software);
        print_table(batches_table(benchmark, device));
        (void)std::fflush(stdout);
    }
    if (benchmark.devices.empty()) fail("there is no device to time");
    if (!request.json.empty()) write_file(request.json, benchmark_text(benchmark));
    print_summary(summarise({&benchmark, 1}));
    print_estimates({&benchmark, 1}, cards);
    return exit_done;
}

}  // namespace shoal::cli
