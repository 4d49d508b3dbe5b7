// An experiment, validated: its model, its seeds, and each of its settings with every default filled in.
#pragma once

#include <set>

#include "study/breed.hpp"
#include "study/genome_set.hpp"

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
    std::map<std::string, std::string> identity = {};

    std::vector<Breed> breeds = {};  ///< of the species that evolve, in the model's order
    std::vector<std::shared_ptr<const Population>> genomes =
        {};  ///< by species: those that its `genome` names, or null
};

struct Experiment {
    std::string model_name;  ///< a shipped one's, or the name of its folder
    std::shared_ptr<const Model> model;
    std::vector<std::uint32_t> seeds;  ///< ascending
    std::vector<std::string> swept;    ///< keys
    bool has_named_cases = false;
    std::vector<Setting> settings;
    Settings controls;  ///< for `control_options`
    std::vector<std::shared_ptr<const GenomeSet>> genome_sets;
    std::set<std::string> left_to_default;  ///< keys whose default is not the same for every optimiser here

    [[nodiscard]] std::size_t run_count() const { return settings.size() * seeds.size(); }
};

/// `sets` are KEY=VALUE, and override the file.
Experiment load_experiment(const std::filesystem::path& file, const std::vector<std::string>& sets = {});
Experiment read_experiment(std::string_view text, const std::filesystem::path& file,
                           const std::vector<std::string>& sets = {});

/// YAML that reads back as the same experiment, beside the folders `model` and `genomes`.
std::string experiment_text(const Experiment& experiment);

}  // namespace shoal
