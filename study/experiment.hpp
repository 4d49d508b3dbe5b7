// An experiment, validated: its model, its seeds, and each of its settings with every default filled in.
#pragma once

#include <filesystem>

#include "ga/optimiser.hpp"
#include "sim/scenario.hpp"

namespace shoal {

constexpr std::size_t max_runs = 100'000;
constexpr std::size_t max_settings = 20'000;
constexpr std::size_t max_worlds_in_a_generation = 10'000'000;  ///< of one run

/// One point of a sweep.
struct Setting {
    std::string name;  ///< of a named case
    Settings values;
    Scenario scenario;

    /// The values that decide a run's results, as text by key. The number of generations only decides where a
    /// run ends, and is left out unless it is swept.
    std::map<std::string, std::string> identity;

    /// The species that evolves. Any other with a controller runs on its default genome.
    [[nodiscard]] std::size_t species() const;
    [[nodiscard]] std::size_t objective() const { return scenario.model->species[species()].objective; }
    [[nodiscard]] bool maximises() const { return scenario.model->objectives[objective()].maximise; }
    [[nodiscard]] const Algorithm& algorithm() const;
};

struct Experiment {
    std::string model_name;
    std::shared_ptr<const Model> model;
    std::vector<std::uint32_t> seeds;  ///< ascending
    std::vector<std::string> swept;    ///< keys
    bool has_named_cases = false;
    std::vector<Setting> settings;
    Settings controls;  ///< for `control_options`

    [[nodiscard]] std::size_t run_count() const { return settings.size() * seeds.size(); }
};

/// Keys that may differ between settings, apart from those of the model, the controllers and the algorithm.
const std::vector<Option>& run_options();

/// The key that says which species evolves, for a model with a controller.
Option evolving_choice(const Model& model);

/// Keys that govern the command, and no result.
const std::vector<Option>& control_options();

/// `sets` are KEY=VALUE, and override the file.
Experiment load_experiment(const std::filesystem::path& file, const std::vector<std::string>& sets = {});
Experiment read_experiment(std::string_view text, const std::filesystem::path& file,
                           const std::vector<std::string>& sets = {});

/// YAML that reads back as the same experiment, beside a folder `model`.
std::string experiment_text(const Experiment& experiment);

}  // namespace shoal
