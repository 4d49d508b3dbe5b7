#pragma once

#include <functional>
#include <map>

#include "core/process.hpp"
#include "sim/evaluator.hpp"
#include "study/experiment.hpp"
#include "study/inspection.hpp"

namespace shoal::test {

fs::path build_folder();
fs::path source_folder();

struct TestDevice {
    std::string label;
    std::shared_ptr<Device> device;
};

/// Every CUDA and OpenCL device, and the CPU with each instruction set and compiler that it has.
/// With SHOAL_REQUIRE_GPU=1, it is a failure for CUDA or OpenCL to lack a GPU. With `only`, the GPUs
/// and one build for the CPU are all.
const std::vector<TestDevice>& all_devices();
Device& cpu();

/// The build that takes every pair plainly, and is the reference for the ways in which a gather is made faster.
Device& scalar_cpu();

/// The CPU with bins, which it may not think worth while itself.
Device& culling_cpu();

/// The message with which `work` is refused as bad input.
std::string refusal(const std::function<void()>& work);

Experiment experiment_from(const std::string& text, const std::vector<std::string>& sets = {});

/// A model with its parameters at their defaults.
Scenario scenario_from(const std::string& description, const std::string& rules);

/// Normal genes, the same for the same number.
std::vector<float> random_genes(std::size_t count, std::uint32_t number);

/// For the first species alone.
inline std::vector<Population> only(std::vector<float> genes) {
    return {Population{Genome{std::move(genes)}}};
}

/// One episode, recorded.
class Episode {
public:
    Episode(Device& device, const Scenario& scenario, const std::vector<Population>& genomes = {},
            std::uint32_t seed = 0);

    /// A state field or tally by its column's name. An int comes back as its value.
    [[nodiscard]] double at(int step, const std::string& column, int agent, std::size_t species = 0) const;

    /// Every step's state, as a trajectory file has it.
    [[nodiscard]] std::string trajectory() const;

    std::vector<float> scores;

private:
    std::shared_ptr<const Model> model_;
    Program program_;
    std::vector<std::vector<float>> stores_;
};

/// Rows by column name. The text has no quoted cells.
using Table = std::vector<std::map<std::string, std::string>>;
Table table_of(const std::string& csv);
inline Table table_in(const std::string& file) {
    return table_of(read_file(file));
}

/// The files of a results folder that must be the same everywhere, by name.
std::map<std::string, std::string> results_in(const fs::path& folder);

/// The program under test, with its arguments.
std::vector<std::string> shoal_command(const std::vector<std::string>& arguments);
Finished shoal(const std::vector<std::string>& arguments);

/// The same with these NAME=VALUE in its environment.
Finished shoal_with(const std::vector<std::string>& variables, const std::vector<std::string>& arguments);

/// A temporary folder to write inputs into.
struct Scratch : TemporaryFolder {
    [[nodiscard]] std::string operator/(const std::string& name) const { return (path() / name).string(); }
    std::string write(const std::string& name, const std::string& text) const;  // NOLINT(modernize-use-nodiscard)
};

}  // namespace shoal::test
