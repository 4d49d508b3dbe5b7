#include "sim/scenario.hpp"

#include <algorithm>
#include <bit>

#include "core/text.hpp"

namespace shoal {
namespace {

std::string prefix_of(const Species& species) {
    return "controllers." + species.name + ".";
}

float value_of(const Quantity& quantity, const Settings& settings) {
    if (const auto* number = std::get_if<float>(&quantity)) return *number;
    const std::string key = "params." + std::get<std::string>(quantity);
    return std::holds_alternative<float>(settings.values.at(key)) ? settings.real(key)
                                                                  : static_cast<float>(settings.integer(key));
}

int count_of(const Quantity& count, const Settings& settings) {
    return static_cast<int>(value_of(count, settings));
}

float word_of(const Option& param, const Settings& settings) {
    const std::string key = "params." + param.key;
    if (param.kind == Option::Kind::real) return settings.real(key);
    if (param.kind == Option::Kind::integer) return std::bit_cast<float>(settings.integer(key));
    const auto choice = std::ranges::find(param.choices, settings.get<std::string>(key));
    return std::bit_cast<float>(static_cast<int>(choice - param.choices.begin()));
}

const ControllerKind& kind_of(const Species& species, const Settings& settings) {
    return *std::ranges::find(controller_kinds(), settings.get<std::string>(prefix_of(species) + "kind"),
                              &ControllerKind::name);
}

}  // namespace

Scenario::Scenario(std::shared_ptr<const Model> of_model, const Settings& settings, const Location& where)
    : model(std::move(of_model)), steps(settings.integer("params.steps")), shape(model->hash) {
    for (const Option& param : model->params) {
        params.push_back(word_of(param, settings));
    }
    for (int axis = 0; model->space.boundary != Space::Boundary::open && axis < model->space.dimensions; ++axis) {
        size.push_back(value_of(model->space.size.at(static_cast<std::size_t>(axis)), settings));
    }
    for (const Species& species : model->species) {
        columns.push_back(species.grid ? count_of((*species.grid)[0], settings) : 1);
        const int rows = count_of(species.grid ? (*species.grid)[1] : species.count, settings);
        if (rows > max_agents / columns.back()) refuse_at(where, "{}: more than {} cells", species.name, max_agents);
        counts.push_back(columns.back() * rows);
        shape += fmt::format(" {}x{}", columns.back(), rows);

        auto& controller = controllers.emplace_back();
        if (!species.has_controller()) continue;
        const Settings own = settings.under(prefix_of(species));
        controller = kind_of(species, settings).make(own, species, where);
        if (controller->genes() > max_genes) {
            refuse_at(where, "controllers.{}: {} genes, and the limit is {}", species.name, controller->genes(),
                      max_genes);
        }
        for (const auto& [key, value] : own.values) shape += fmt::format(" {}={}", key, value_text(value));
    }
}

std::size_t Scenario::genes(std::size_t species) const {
    return controllers[species] ? controllers[species]->genes() : 0;
}

double Scenario::agent_steps() const {
    double agents = 0;
    for (std::size_t species = 0; species < counts.size(); ++species) {
        if (!model->species[species].grid) agents += counts[species];
    }
    return agents * steps;
}

Option controller_choice(const Species& species) {
    return {prefix_of(species) + "kind",
            Option::Kind::choice,
            species.inputs.empty() ? "vector" : "mlp",
            0,
            0,
            "The species' controller; `vector` by default if it has no inputs.",
            names_of(controller_kinds())};
}

std::vector<Option> scenario_options(const Model& model, const Settings& choices) {
    std::vector<Option> options = prefixed("params.", model.params);
    for (const Species& species : model.species) {
        if (!species.has_controller()) continue;
        options.push_back(controller_choice(species));
        std::ranges::move(prefixed(prefix_of(species), kind_of(species, choices).options), std::back_inserter(options));
    }
    return options;
}

}  // namespace shoal
