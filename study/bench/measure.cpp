#include "study/bench/measure.hpp"

#include <sys/utsname.h>

#include <algorithm>

#include "core/environment.hpp"
#include "core/hash.hpp"
#include "core/parallel.hpp"
#include "study/estimate.hpp"
#include "study/inspection.hpp"
#include "study/tables.hpp"
#include "study/trial.hpp"

namespace shoal {
namespace {

/// In an episode. It is the same on every machine, so that their figures can be compared.
constexpr double agent_steps_timed = 1e6;
constexpr std::size_t largest_batch = 1 << 17;
constexpr std::size_t repeats = 5;
constexpr std::uint32_t worlds_compared = 8;

/// By the time that a chain of one-cycle operations takes. What the system reports is often an idle core's.
double cpu_clock_hz() {
    constexpr int links = 1 << 21;
    double best = 0;
    for (int attempt = 0; attempt < 16; ++attempt) {
        std::uint64_t value = 1;
        std::uint64_t other = 3;
        const Stopwatch stopwatch;
        for (int n = 0; n < links; ++n) {
            asm volatile("" : "+r"(value), "+r"(other));  // so that the compiler keeps each link
            value = (((value + other) ^ other) + other) ^ other;
        }
        best = std::max(best, 4 * links / stopwatch.seconds());
    }
    return best;
}

}  // namespace

Bench::Bench(const Experiment& experiment, std::size_t device_memory_bytes, double longest_seconds)
    : experiment_(experiment),
      workload_(study_workload(experiment)),
      scenario_(workload_.front().scenario()),
      device_memory_bytes_(device_memory_bytes),
      longest_seconds_(longest_seconds) {
    scenario_.steps = steps_within(scenario_, agent_steps_timed);
}

Benchmark Bench::describe() const {
    const Setting& setting = *workload_.front().settings.front();
    Benchmark benchmark{setting.identity, 1 / setting.scenario.agent_steps(), 0, "", {}};
    if (workload_.front().evolves) {
        double individuals = 0;
        for (const Breed& breed : setting.breeds) individuals += static_cast<double>(breed.population());
        benchmark.individuals_per_agent_step *= individuals / static_cast<double>(worlds_in_a_generation(setting));
    }
    for (const Load& load : workload_) benchmark.study_agent_steps += load.agent_steps;
    Hasher settings;
    for (const Setting& each : experiment_.settings) settings.add(run_id(each, 0));
    benchmark.workload.insert({{"model's hash", experiment_.model->hash},
                               {"numerics version", std::to_string(numerics_version)},
                               {"runs", std::to_string(experiment_.run_count())},
                               {"steps timed", std::to_string(scenario_.steps)},
                               {"study's agent-steps", fmt::format("{:.0f}", benchmark.study_agent_steps)},
                               {"whole sweep's hash", settings.hex()}});
    utsname system{};
    (void)uname(&system);
    benchmark.system = fmt::format("{} {} on {}", &system.sysname[0], &system.release[0], &system.machine[0]);
    return benchmark;
}

std::vector<BatchFigures> Bench::time_batches(Programs& programs) const {
    Trial trial(workload_.front(), programs, device_memory_bytes_, agent_steps_timed);
    // Parents, children and the packed batch.
    std::size_t bytes_each = 1024;
    for (const SpeciesLayout& species : trial.program().layout.species) {
        bytes_each +=
            3 * sizeof(float) * static_cast<std::size_t>(species.brain_words > 0 ? species.brain_words : 4096);
    }
    const std::size_t most = std::clamp<std::size_t>(host_memory_bytes() / 4 / bytes_each, 1, largest_batch);
    std::vector<BatchFigures> batches;
    for (std::size_t worlds = 1; worlds <= most; worlds *= 2) {
        (void)trial.time(worlds);  // buffers grow, and new populations take their pages
        std::vector<Timing> timings;
        for (std::size_t n = 0; n < repeats; ++n) timings.push_back(trial.time(worlds));
        std::ranges::sort(timings, {}, &Timing::rate);
        const Timing& median = timings[repeats / 2];
        batches.push_back(
            {static_cast<double>(worlds), median.rate(), timings.front().rate(), timings.back().rate(), median.spent});
        // A GPU that is not yet full takes no longer over many worlds than over one.
        if (median.spent.total() > std::max(longest_seconds_, 3 * batches.front().spent.total())) break;
    }
    return batches;
}

std::string Bench::bits_of(Programs& programs) const {
    std::vector<Lineup> lineups;
    std::vector<World> worlds;
    for (std::uint32_t n = 0; n < worlds_compared; ++n) {
        worlds.push_back(lineups.emplace_back(scenario_, sample_genomes(scenario_, n)).world(scenario_, {n}));
    }
    const Scores scores = Evaluator(programs.device(), {device_memory_bytes_}).evaluate(programs.of(scenario_), worlds);
    return hash_hex(number_cells(scores.values));
}

DeviceFigures Bench::measure(const ChosenDevice& chosen) const {
    Programs& programs = *chosen.programs;
    const bool was_cached = programs.of(scenario_).module->was_cached;
    const DeviceInfo& info = chosen.device->info();
    DeviceFigures figures{.id = info.id,
                          .name = info.name,
                          .software = info.software,
                          .is_gpu = info.is_gpu,
                          .units = static_cast<double>(info.units),
                          .cores = static_cast<double>(info.cores),
                          .clock_hz = info.is_gpu ? info.clock_hz : cpu_clock_hz(),
                          .memory_bytes = static_cast<double>(info.memory_bytes),
                          .compile_seconds = programs.compile_seconds(),
                          .was_cached = was_cached,
                          .bits = bits_of(programs),
                          .batches = {}};
    const ScopedHostThreads threads(figures.is_one_thread() ? 1 : 0);
    figures.batches = time_batches(programs);
    figures.study_seconds = estimate(workload_, programs, device_memory_bytes_, 8 * longest_seconds_).seconds;
    return figures;
}

}  // namespace shoal
