#include <fmt/ranges.h>

#include "api/inner.hpp"
#include "core/text.hpp"
#include "study/results_folder.hpp"
#include "study/tables.hpp"

namespace shoal::api {

const char* version() {
    return SHOAL_VERSION;
}

Experiment Experiment::load(const fs::path& file, const std::vector<std::string>& overrides) {
    return Experiment(std::make_shared<Inner>(Inner{load_experiment(file, overrides), file}));
}

Experiment Experiment::parse(std::string_view text, const std::vector<std::string>& overrides) {
    const fs::path name = "experiment";
    return Experiment(std::make_shared<Inner>(Inner{read_experiment(text, name, overrides), name}));
}

const std::vector<std::uint32_t>& Experiment::seeds() const {
    return inner_->seeds;
}

std::vector<std::string> Experiment::settings() const {
    std::vector<std::string> labels;
    for (const Setting& setting : inner_->settings) labels.push_back(setting_label(*inner_, setting));
    return labels;
}

fs::path Experiment::default_folder() const {
    return shoal::default_folder(inner_->file);
}

const Setting& Experiment::Inner::setting(std::optional<std::size_t> index) const {
    if (!index && settings.size() > 1) {
        refuse("setting: the sweep has {}; choose one, from 0 to {}", settings.size(), settings.size() - 1);
    }
    if (index >= settings.size()) {
        refuse("setting: {} is out of range; expected a number from 0 to {}", *index, settings.size() - 1);
    }
    return settings[index.value_or(0)];
}

std::size_t controlled_species(const Model& model, const std::string& name) {
    std::vector<std::string> names;
    std::vector<std::size_t> matches;
    for (std::size_t n = 0; n < model.species.size(); ++n) {
        if (!model.species[n].has_controller()) continue;
        names.push_back(model.species[n].name);
        if (name.empty() || same_ignoring_case(name, names.back())) matches.push_back(n);
    }
    if (names.empty()) refuse("{}: no species has a controller to take a genome", model.files.folder);
    if (matches.empty()) refuse("no species {} has a controller; {}", quote(name), suggest(name, names));
    if (matches.size() > 1) refuse("say whose genomes they are: {}", fmt::join(names, " or "));
    return matches.front();
}

std::vector<Population> genomes_by_species(const Setting& setting, const Cast& cast) {
    const Scenario& scenario = setting.scenario;
    std::vector<Population> all(scenario.controllers.size());
    for (const auto& [name, genomes] : cast) {
        const std::size_t species = controlled_species(*scenario.model, name);
        const std::string& own = scenario.model->species[species].name;
        if (genomes.empty()) refuse("{} is given no genomes", own);
        if (!all[species].empty()) refuse("{} is given genomes twice", own);
        for (const Genome& genes : genomes) {
            const Location where{fmt::format("genome {} of {}", all[species].size(), own)};
            all[species].push_back(scenario.controllers[species]->genome_from(genes, where));
        }
    }
    for (std::size_t species = 0; species < all.size(); ++species) {
        const auto& controller = scenario.controllers[species];
        if (!controller || !all[species].empty()) continue;
        all[species] = setting.genomes[species] ? *setting.genomes[species] : Population{controller->default_genome()};
    }
    return all;
}

}  // namespace shoal::api
