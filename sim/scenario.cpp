#include "sim/scenario.hpp"

#include <algorithm>
#include <bit>

#include "core/text.hpp"

namespace shoal {
namespace {

/// Of a mixed team's brains in one world.
constexpr std::size_t most_team_words = std::size_t{1} << 26;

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

void check_team(const Species& species, const Controller& controller, std::size_t seats, const Location& where) {
    if (species.own_fitness.empty()) {
        refuse_at(where,
                  "controllers.{0}.team: in a mixed team each agent earns its own fitness, and the model's species {0} "
                  "has no 'own_fitness'",
                  species.name);
    }
    if (controller.brain_words() * seats > most_team_words) {
        refuse_at(where, "controllers.{}.team: a mixed team may have {} genes in all", species.name, most_team_words);
    }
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
        const Settings own = settings.under(controller_prefix(species));
        mixed.push_back(own.is("team", "mixed"));
        if (!species.has_controller()) continue;
        controller =
            std::ranges::find(controller_kinds(), own.text("kind"), &ControllerKind::name)->make(own, species, where);
        if (const std::size_t genes = controller->form().genes; genes > max_genes) {
            refuse_at(where, "controllers.{}: {} genes, and the limit is {}", species.name, genes, max_genes);
        }
        if (mixed.back()) check_team(species, *controller, static_cast<std::size_t>(counts.back()), where);
        for (const Option& option : controller_options(species)) {
            if (own.meets(option.when))
                shape += fmt::format(" {}={}", option.key, value_text(own.values.at(option.key)));
        }
    }
    choose_searches(settings);
}

/// A few agents look through all the others in less time than it takes to sort them. So do some hundreds, unless the
/// cells round each are a small part of the space.
void Scenario::choose_searches(const Settings& settings) {
    for (const Phase* phase : model->phases()) {
        const auto* work = std::get_if<AgentPhase>(&phase->work);
        if (work == nullptr || work->serial || counts[work->species] <= 64) continue;
        for (const Sight& sight : work->sees) {
            if (!sight.within) continue;
            float share = 1;
            for (const float side : size) share *= std::min(3 * value_of(*sight.within, settings) / side, 1.0F);
            const bool by_cell = counts[sight.species] > (share <= 0.1F ? 256 : 1024);
            if (by_cell) by_cell_.insert(&sight);
            shape += by_cell ? " cells" : " all";
        }
    }
}

std::size_t Scenario::seats(std::size_t species) const {
    if (!controllers[species]) return 0;
    return mixed[species] ? static_cast<std::size_t>(counts[species]) : 1;
}

double Scenario::agent_steps() const {
    double agents = 0;
    for (std::size_t species = 0; species < counts.size(); ++species) {
        if (!model->species[species].grid) agents += counts[species];
    }
    return agents * steps;
}

std::vector<Option> controller_options(const Species& species) {
    using Kind = Option::Kind;
    std::vector<Option> options = {{"kind", Kind::choice, species.inputs.empty() ? "vector" : "mlp", 0, 0,
                                    "`vector` by default for a species with no inputs.", names_of(controller_kinds())},
                                   {"team",
                                    Kind::choice,
                                    "clonal",
                                    0,
                                    0,
                                    "Whether a world's agents share one genome, or each has its own.",
                                    {"clonal", "mixed"}}};
    for (const ControllerKind& kind : controller_kinds()) {
        for (const Option& option : kind.options) options.push_back(only_if("kind", {kind.name}, option));
    }
    return options;
}

std::string controller_prefix(const Species& species) {
    return "controllers." + species.name + ".";
}

std::vector<Option> scenario_options(const Model& model) {
    std::vector<Option> options = prefixed("params.", model.params);
    for (const Species& species : model.species) {
        if (!species.has_controller()) continue;
        std::ranges::move(prefixed(controller_prefix(species), controller_options(species)),
                          std::back_inserter(options));
    }
    return options;
}

}  // namespace shoal
