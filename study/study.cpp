#include "study/study.hpp"

#include <algorithm>
#include <cmath>

#include "core/environment.hpp"
#include "study/replay/showcase.hpp"
#include "study/scheduler.hpp"

namespace shoal {
namespace {

constexpr double watch_seconds = 0.02;
constexpr double work_per_checkpoint = 20;  ///< as a multiple of the time that one takes to write

/// Whatever can be refused is refused before the folder is made.
const Experiment& evolvable(const Experiment& experiment) {
    (void)study_bytes(experiment);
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

std::size_t study_bytes(const Experiment& experiment) {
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
    const double bytes = each_seed * static_cast<double>(experiment.seeds.size()) + largest / 2;
    if (const auto available = static_cast<double>(host_memory_bytes()); bytes > available) {
        refuse("the study's populations and histories need {:.1f} GB of memory, and this machine has {:.1f} GB",
               bytes / 1e9, available / 1e9);
    }
    return static_cast<std::size_t>(bytes);
}

Study::Study(const Experiment& experiment, const fs::path& folder)
    : experiment_(evolvable(experiment)), folder_(folder, experiment, notes_), runs_(folder_.take_runs()) {}

Progress Study::progress(double agent_steps_per_second) const {
    Progress progress{SIZE_MAX, 0, NAN, agent_steps_per_second};
    double agent_steps_left = 0;
    for (const auto& run : runs_) {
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

Study::Ending Study::work(Device& device, Programs& programs, std::size_t device_memory_bytes, const Watch& watch) {
    const std::optional<float> time_limit = experiment_.controls.unless_off<float>("time_limit");
    const double interval = experiment_.controls.real("checkpoint_every");
    const Stopwatch working;
    Scheduler scheduler(runs_, device, programs, device_memory_bytes);
    Ending ending = Ending::complete;
    double checkpoint_due = interval;
    double checkpointed = 0;
    while (ending == Ending::complete && !scheduler.wait(watch_seconds)) {
        if (!watch([&] { return progress(scheduler.agent_steps() / working.seconds()); })) {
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
    if (invocation_.agent_steps > 0 && std::ranges::all_of(runs_, &Run::is_whole)) folder_.checkpoint(runs_);
    if (scheduler.failure()) std::rethrow_exception(scheduler.failure());
    return std::ranges::any_of(runs_, &Run::has_work) ? ending : Ending::complete;
}

Study::Ending Study::run(const ChosenDevice& chosen, std::size_t device_memory_bytes, const Watch& watch) {
    Device& device = *chosen.device;
    const Stopwatch compiling;
    Programs programs(device);
    for (const auto& run : runs_) {
        if (run->has_work()) (void)programs.of(run->setting().scenario);
    }
    invocation_ = {device.info().id, device.info().name, chosen.is_exact, programs.size()};
    invocation_.compile_seconds = compiling.seconds();
    folder_.begin(runs_, invocation_);

    const Ending ending = programs.size() > 0 ? work(device, programs, device_memory_bytes, watch) : Ending::complete;
    folder_.write_results(runs_);
    invocation_.seconds = clock_.seconds() - invocation_.compile_seconds;
    folder_.end(invocation_);
    if (ending != Ending::complete) return ending;
    try {
        const auto goes_on = [&] { return watch([&] { return progress(0); }); };
        record_showcase(folder_.path(), experiment_, runs_, programs, {device_memory_bytes}, goes_on);
    } catch (const Stopped&) {
        return Ending::interrupted;
    } catch (const InputError& fault) {  // the early champion has not met this episode before
        notes_.push_back(fmt::format("no episodes were recorded for the report: {}", fault.what()));
    }
    return ending;
}

}  // namespace shoal
