// What the public classes share, in the project's own types. Here a name such as `Experiment` is the public one, and
// `shoal::Experiment` the inner one.
#pragma once

#include <optional>
#include <span>

#include "core/parallel.hpp"
#include "shoal/experiment.hpp"
#include "shoal/genome.hpp"
#include "shoal/options.hpp"
#include "sim/evaluator.hpp"
#include "study/device_choice.hpp"
#include "study/experiment.hpp"

namespace shoal::api {

struct Experiment::Inner : shoal::Experiment {
    fs::path file;

    [[nodiscard]] const Setting& setting(std::optional<std::size_t> index) const;
};

/// The place in the model of a species that has a controller. No name stands for the only one.
std::size_t controlled_species(const Model& model, const std::string& name);

/// By species: the cast's genomes, or else the setting's, or else the default. None for one with no controller.
std::vector<Population> genomes_by_species(const Setting& setting, const Cast& cast);

/// Gives host work the threads asked for, and then gives the caller's own OpenMP code its number back.
struct HostThreads : ScopedHostThreads {
    explicit HostThreads(const Options& options);
};

/// Says yes at most once in each period.
class Metronome {
public:
    explicit Metronome(double seconds) : period_(seconds) {}

    bool ticks() {
        if (clock_.seconds() < last_ + period_) return false;
        last_ = clock_.seconds();
        return true;
    }

private:
    Stopwatch clock_;
    double period_;
    double last_ = 0;
};

std::vector<ChosenDevice> open_devices(const Options& options, const Workload& workload);
ChosenDevice open_one_device(const Options& options, const Workload& workload);
Budget budget_of(const Options& options);
void pass_on(std::span<const std::string> notes, const Options& options);

}  // namespace shoal::api
