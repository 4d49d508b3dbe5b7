#include "study/breed.hpp"

#include <algorithm>

#include "core/text.hpp"

namespace shoal {
namespace {

using Kind = Option::Kind;

constexpr std::int64_t usual_cells = 10;

/// The columns that the experiment names, or else the model's choice. The species' own comes first.
std::vector<std::size_t> objective_columns(const Breed& breed, const Model& model) {
    const std::vector<std::string> names = score_names(model);
    const std::size_t own = model.species[breed.species].objective;
    std::vector<std::size_t> columns;
    for (std::size_t column = 0; column < names.size(); ++column) {
        if (!breed.settings.is("objectives." + names[column], "off")) columns.push_back(column);
    }
    if (columns.empty()) {
        for (std::size_t column = 0; column < model.objectives.size(); ++column) {
            if (column == own || breed.algorithm->takes == Algorithm::Takes::objectives) columns.push_back(column);
        }
    }
    std::ranges::stable_sort(columns, {}, [&](std::size_t column) { return column != own; });
    return columns;
}

Objected add_descriptors(Breed& breed, const Model& model) {
    const std::vector<std::string> names = score_names(model);
    for (std::size_t column = 0; column < names.size(); ++column) {
        const std::string key = "descriptors." + names[column];
        const std::optional<float> min = breed.settings.unless_off<float>(key + ".min");
        const std::optional<float> max = breed.settings.unless_off<float>(key + ".max");
        const std::optional<std::int64_t> cells = breed.settings.unless_off<std::int64_t>(key + ".cells");
        if (!min && !max && !cells) continue;
        if (!min || !max) return Objection{key, "a descriptor needs both a min and a max"};
        const auto count = static_cast<std::size_t>(cells.value_or(usual_cells));
        breed.goal.descriptors.push_back({names[column], *min, *max, count});
        breed.problem.descriptors.push_back({{*min, *max}, count});
        breed.columns.push_back(column);
    }
    return std::nullopt;
}

}  // namespace

Breed::Breed(const Scenario& scenario, std::size_t of_species, Settings chosen)
    : species(of_species), algorithm(&algorithm_named(chosen.text("algorithm"))), settings(std::move(chosen)) {
    const Model& model = *scenario.model;
    goal.species = model.species[species].name;
    problem = {scenario.controllers[species]->form(), {}, 0, static_cast<std::uint32_t>(species), {}, true};
    columns = objective_columns(*this, model);
    for (const std::size_t column : columns) {
        const std::string name = score_names(model)[column];
        const std::optional<std::string> way = settings.unless_off<std::string>("objectives." + name);
        problem.maximise.push_back(way ? way->starts_with("max") : model.objectives[column].maximise);
        goal.objectives.push_back({name, problem.maximise.back()});
        if (scenario.mixed[species] && (way || columns.size() > 1)) {
            objection = {way ? "objectives" : "algorithm", "a mixed team has one objective, each agent's own fitness"};
        }
    }
    if (!objection && algorithm->takes == Algorithm::Takes::descriptors) objection = add_descriptors(*this, model);
    if (!objection) objection = algorithm->objection(settings, problem);
}

Option algorithm_choice() {
    return {"algorithm", Kind::choice, algorithms().front().name, 0, 0, "The optimiser.", names_of(algorithms())};
}

std::vector<Option> score_options(const std::string& name) {
    const auto descriptor = [](Option option) { return only_if("algorithm", {"map_elites"}, std::move(option)); };
    return {{"objectives." + name,
             Kind::choice,
             Off{},
             0,
             0,
             "Evolves for this score, in place of the model's choice.",
             {"maximise", "minimise", "maximize", "minimize"}},
            descriptor({"descriptors." + name + ".min", Kind::real, Off{}, -Option::unbounded, Option::unbounded,
                        "Makes this score a side of the grid, from here."}),
            descriptor({"descriptors." + name + ".max", Kind::real, Off{}, -Option::unbounded, Option::unbounded,
                        "To here. A score beyond either end counts in the nearest cell."}),
            descriptor({"descriptors." + name + ".cells", Kind::integer, Off{}, 1, 1000,
                        fmt::format("Along that side; {} if it is not given.", usual_cells)})};
}

std::vector<Option> breeding_options(const Algorithm& algorithm, const Model& model) {
    std::vector<Option> options = algorithm.options;
    for (const std::string& name : score_names(model))
        std::ranges::move(score_options(name), std::back_inserter(options));
    return options;
}

std::vector<std::string> score_names(const Model& model) {
    std::vector<std::string> names = {"fitness"};
    names.insert(names.end(), model.metrics.begin(), model.metrics.end());
    return names;
}

}  // namespace shoal
