// The shipped models against published, exact and independently measured figures.
// Each check prints its row of docs/validation.md.
#pragma once

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/environment.hpp"
#include "study/devices.hpp"
#include "study/simulation.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/support.hpp"

namespace shoal::test {

using Sample = std::vector<double>;
using Sets = std::vector<std::string>;

inline Device& best_device() {
    static const ChosenDevice chosen = usable_devices(discover_all(0)).devices.front();
    return *chosen.device;
}

/// The two longest evolutions take minutes on a CPU, so by default it holds one seed of each to their targets.
inline bool is_full_size() {
    return best_device().info().is_gpu || !environment("SHOAL_FULL_SIZE").empty();
}

/// What `shoal simulate` prints for seeds 0 to `runs - 1`, by column.
inline std::map<std::string, Sample> simulate(const std::string& model, int runs, Sets sets,
                                              const SimulationRequest& request = {}) {
    sets.push_back(fmt::format("seeds={}", runs));
    const Experiment experiment = experiment_from("model: " + model, sets);
    Programs programs(best_device());
    const Scores scores = Simulation(experiment, request).run(programs);
    std::map<std::string, Sample> columns;
    for (std::size_t n = 0; n < scores.values.size(); ++n) {
        const std::size_t column = n % scores.columns;
        columns[column == 0 ? "fitness" : experiment.model->metrics[column - 1]].push_back(scores.values[n]);
    }
    return columns;
}

inline double mean(const Sample& sample) {
    return std::accumulate(sample.begin(), sample.end(), 0.0) / static_cast<double>(sample.size());
}

inline double covariance(const Sample& a, const Sample& b) {
    return std::inner_product(a.begin(), a.end(), b.begin(), 0.0) / static_cast<double>(a.size()) - mean(a) * mean(b);
}

inline double median(Sample sample) {
    std::ranges::sort(sample);
    return (sample[(sample.size() - 1) / 2] + sample[sample.size() / 2]) / 2;
}

template <class Test>
double percent(const Sample& sample, const Test& test) {
    return 100.0 * static_cast<double>(std::ranges::count_if(sample, test)) / static_cast<double>(sample.size());
}

inline void expect_within(const std::string& what, double ours, double least, double most, const std::string& target) {
    fmt::print("| {} | {} | {:.5g} |\n", what, target, ours);
    INFO(what);
    CHECK(ours >= least);
    CHECK(ours <= most);
}

inline void expect(const std::string& what, double ours, double target, double tolerance) {
    expect_within(what, ours, target - tolerance, target + tolerance, fmt::format("{:g} ± {:g}", target, tolerance));
}

inline void expect_at_least(const std::string& what, double ours, double least) {
    expect_within(what, ours, least, HUGE_VAL, fmt::format("at least {:g}", least));
}

inline void expect_below(const std::string& what, double ours, double most) {
    expect_within(what, ours, -HUGE_VAL, std::nextafter(most, -HUGE_VAL), fmt::format("below {:g}", most));
}

}  // namespace shoal::test
