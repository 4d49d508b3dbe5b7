#include "study/study.hpp"

#include <algorithm>
#include <cmath>

#include "core/environment.hpp"
#include "study/device_choice.hpp"
#include "study/replay/showcase.hpp"
#include "study/scheduler.hpp"

namespace shoal {
namespace {

constexpr double watch_seconds = 0.02;
constexpr double work_per_checkpoint = 20;  ///< as a multiple of the time that one takes to write

/// Whatever can be refused is refused before the folder is made.
const Experiment& evolvable(const Experiment& experiment, const Shard& shard) {
    (void)study_bytes(experiment, shard);
    return experiment;
}

/// For genomes of bytes, at the greatest length that they can reach.
double lineage_bytes(const Setting& setting, const Breed& breed) {
    const Settings& own = breed.settings;
    const auto count = [](const Settings& settings, const char* key) {
        return settings.values.contains(key) ? static_cast<double>(settings.count(key)) : 0;
    };
    const double growth = count(setting.values, "evolution.generations") * count(own, "mutation.stretch");
    const double length = count(own, "initial.length");
    const double genome = static_cast<double>(breed.problem.form.genes * sizeof(float) + sizeof(Genome)) +
                          std::max(length, std::min(length + growth, count(own, "mutation.longest")));
    const double beside = count(setting.values, "champion.finalists") + count(setting.values, "evolution.hall");
    return (count(own, "population") + beside + breed.algorithm->genomes_kept(own, breed.problem)) * genome;
}

}  // namespace

std::size_t study_bytes(const Experiment& experiment, const Shard& shard) {
    if (!can_evolve(experiment)) {
        refuse(
            "{}: there is nothing to evolve, which takes a species with a controller that is not frozen; use 'shoal "
            "simulate'",
            experiment.model->files.folder);
    }
    double each_seed = 0;
    double largest = 0;
    for (const Setting& setting : experiment.settings) {
        const auto count = [&](const char* key) { return static_cast<double>(setting.values.count(key)); };
        const auto columns = static_cast<double>(column::metrics + experiment.model->metrics.size());
        for (const Breed& breed : setting.breeds) {
            const double own = lineage_bytes(setting, breed);
            largest = std::max(largest, own);
            each_seed += own + count("evolution.generations") * columns * sizeof(float);
        }
    }
    // A run's genomes are there again while it is checkpointed.
    const double bytes =
        each_seed * static_cast<double>(experiment.seeds.size()) / static_cast<double>(shard.count) + largest / 2;
    if (const auto available = static_cast<double>(host_memory_bytes()); bytes > available) {
        refuse("the study's populations and histories need {:.1f} GB of memory, and this machine has {:.1f} GB",
               bytes / 1e9, available / 1e9);
    }
    return static_cast<std::size_t>(bytes);
}

Study::Study(const Experiment& experiment, const fs::path& folder, const Shard& shard)
    : experiment_(evolvable(experiment, shard)), folder_(folder, experiment, notes_), runs_(folder_.take_runs()) {
    for (std::size_t n = 0; n < runs_.size(); ++n) {
        if (shard.has(n)) own_runs_.push_back(runs_[n].get());
    }
}

Progress Study::progress(double agent_steps_per_second) const {
    Progress progress{SIZE_MAX, 0, NAN, agent_steps_per_second};
    double agent_steps_left = 0;
    for (const Run* run : own_runs_) {
        const Run::Standing standing = run->standing();
        if (standing.agent_steps_left > 0) progress.generation = std::min(progress.generation, standing.generations);
        if (std::isnan(progress.best) ||
            is_better(standing.best, progress.best, run->setting().breeds.front().maximises())) {
            progress.best = standing.best;
        }
        agent_steps_left += standing.agent_steps_left;
    }
    for (const Setting& setting : experiment_.settings) {
        progress.generations =
            std::max(progress.generations, static_cast<std::size_t>(setting.values.integer("evolution.generations")));
    }
    progress.generation = std::min(progress.generation, progress.generations);
    progress.seconds_left = agent_steps_per_second > 0 ? agent_steps_left / agent_steps_per_second : NAN;
    return progress;
}

Study::Ending Study::work(std::span<const ChosenDevice> devices, std::size_t device_memory_bytes, const Watch& watch) {
    const std::optional<float> time_limit = experiment_.controls.unless_off<float>("time_limit");
    const double interval = experiment_.controls.real("checkpoint_every");
    const Stopwatch working;
    Scheduler scheduler(own_runs_, devices, device_memory_bytes);
    const auto sum_up = [&] {
        Progress now = progress(scheduler.agent_steps() / working.seconds());
        for (const Contribution& one : scheduler.contributions()) {
            if (!one.failure.empty()) now.failed_devices.push_back(one.device);
        }
        return now;
    };
    Ending ending = Ending::complete;
    double checkpoint_due = interval;
    double checkpointed = 0;
    while (ending == Ending::complete && !scheduler.wait(watch_seconds)) {
        if (!watch(sum_up)) {
            ending = Ending::interrupted;
        } else if (time_limit && clock_.seconds() >= *time_limit) {
            ending = Ending::out_of_time;
        } else if (working.seconds() >= checkpoint_due && scheduler.agent_steps() > checkpointed) {
            checkpointed = scheduler.agent_steps();
            const Stopwatch writing;
            folder_.checkpoint(runs_);
            checkpoint_due =
                working.seconds() + (interval > 0 ? std::max(interval, work_per_checkpoint * writing.seconds()) : 0);
        }
    }
    scheduler.stop();
    invocation_.launches = scheduler.launches();
    invocation_.device_bytes = scheduler.device_bytes();
    invocation_.agent_steps = scheduler.agent_steps();
    invocation_.kernel_seconds = scheduler.kernel_seconds();
    invocation_.contributions = scheduler.contributions();
    if (invocation_.agent_steps > 0 && std::ranges::all_of(runs_, &Run::is_whole)) folder_.checkpoint(runs_);
    if (scheduler.failure()) std::rethrow_exception(scheduler.failure());
    for (const Contribution& one : invocation_.contributions) {
        if (one.failure.empty()) continue;
        notes_.push_back(fmt::format("{} failed, and its work went to the others: {}", one.device, one.failure));
    }
    return std::ranges::any_of(own_runs_, &Run::has_work) ? ending : Ending::complete;
}

/// A device that cannot compile fails again when it is handed work, which then goes to the others.
void Study::compile(std::span<const ChosenDevice> devices) {
    std::vector<const Scenario*> scenarios;
    std::set<std::string_view> shapes;
    for (const Run* run : own_runs_) {
        const Scenario& scenario = run->setting().scenario;
        if (run->has_work() && shapes.insert(scenario.shape).second) scenarios.push_back(&scenario);
    }
    const std::vector<std::string> failures = compile_on_each(devices, scenarios);
    if (std::ranges::count(failures, "") == 0) fail("{}", failures.front());
    invocation_ = {};
    invocation_.kernels = scenarios.size();
    for (const ChosenDevice& chosen : devices) {
        const bool is_first = &chosen == devices.data();
        invocation_.device += (is_first ? "" : ",") + chosen.device->info().id;
        invocation_.device_name += (is_first ? "" : " and ") + chosen.device->info().name;
        invocation_.exact &= chosen.is_exact;
        invocation_.compile_seconds = std::max(invocation_.compile_seconds, chosen.programs->compile_seconds());
    }
}

Study::Ending Study::run(std::span<const ChosenDevice> devices, std::size_t device_memory_bytes, const Watch& watch) {
    const Stopwatch compiling;
    compile(devices);
    const double compiled = compiling.seconds();
    const bool has_work = invocation_.kernels > 0;
    if (has_work) folder_.invocations().push_back(invocation_);
    folder_.begin(runs_);

    const Ending ending = has_work ? work(devices, device_memory_bytes, watch) : Ending::complete;
    folder_.write_results(runs_);
    invocation_.seconds = clock_.seconds() - compiled;
    if (has_work) folder_.invocations().back() = invocation_;
    folder_.end();
    if (ending != Ending::complete || std::ranges::any_of(runs_, &Run::has_work)) return ending;
    const auto sound = std::ranges::find(invocation_.contributions, "", &Contribution::failure);
    Programs& programs = *devices[static_cast<std::size_t>(sound - invocation_.contributions.begin())].programs;
    try {
        const auto goes_on = [&] { return watch([&] { return progress(0); }); };
        record_showcase(folder_.path(), experiment_, runs_, programs, {device_memory_bytes}, goes_on);
    } catch (const Stopped&) {
        return Ending::interrupted;
    } catch (
        const std::runtime_error& fault) {  // of the device, or of the rules in an episode new to the early champion
        notes_.push_back(fmt::format("no episodes were recorded for the report: {}", fault.what()));
    }
    return ending;
}

}  // namespace shoal
