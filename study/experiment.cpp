#include "study/experiment.hpp"

#include <algorithm>
#include <numeric>

#include "core/text.hpp"
#include "study/keys.hpp"
#include "study/seating.hpp"

namespace shoal {
namespace {

using Kind = Option::Kind;
using NodeKind = yaml::Node::Kind;

std::vector<std::uint32_t> read_seeds(const Assignments& base) {
    const auto given = base.find("seeds");
    if (given == base.end()) return {0};
    const yaml::Node& node = *given->second.value;
    std::vector<std::uint32_t> seeds;
    if (!node.is(NodeKind::list)) {
        const Value count = read_value({"seeds", Kind::integer, 1, 1, max_runs, ""}, node);
        seeds.resize(static_cast<std::size_t>(std::get<std::int64_t>(count)));
        std::iota(seeds.begin(), seeds.end(), 0);
        return seeds;
    }
    for (const yaml::NodePtr& item : node.items) {
        const Value seed = read_value({"seeds", Kind::integer, 0, 0, UINT32_MAX, ""}, *item);
        seeds.push_back(static_cast<std::uint32_t>(std::get<std::int64_t>(seed)));
    }
    std::ranges::sort(seeds);
    if (seeds.empty()) refuse_at(node.where, "seeds: the list is empty");
    if (const auto twice = std::ranges::adjacent_find(seeds); twice != seeds.end()) {
        refuse_at(node.where, "seeds: {} is listed twice", *twice);
    }
    return seeds;
}

/// A path in the file starts from the file's folder, and one on the command line from the current folder.
fs::path base_of(const Location& where, const fs::path& folder) {
    return where.line > 0 ? folder : "";
}

class Resolver {
public:
    Resolver(const ExperimentText& text, fs::path folder, Experiment& experiment)
        : text_(text),
          folder_(std::move(folder)),
          experiment_(experiment),
          model_(*experiment.model),
          keys_(text, model_) {}

    void run() {
        for (const std::string& key : text_.swept) experiment_.swept.push_back(keys_.spelling(key));
        experiment_.controls = resolve(control_options(), {});

        std::map<std::map<std::string, std::string>, std::string> names_by_identity;
        std::set<std::string> names;
        for (std::size_t index = 0; index < text_.case_count(); ++index) {
            const Case one = text_.case_at(index);
            const Setting& setting = experiment_.settings.emplace_back(make_setting(one));
            if (!one.name.empty() && !names.insert(one.name).second) {
                refuse_at(one.where, "sweep: two cases are called {}", quote(one.name));
            }
            const auto [first, is_new] = names_by_identity.emplace(setting.identity, one.name);
            if (!is_new && !one.name.empty()) {
                refuse_at(one.where, "sweep: {} has the same settings as {}", quote(one.name), quote(first->second));
            }
            // In a grid, two settings are the same only where a key has no bearing on one controller or optimiser.
            if (!is_new) experiment_.settings.pop_back();
        }
        keys_.check_all_used();
        if (!text_.has_named_cases()) return;
        // The saved experiment spells out each case in full, and its keys must come in this same order.
        std::ranges::stable_sort(experiment_.swept, {}, [&](const std::string& key) {
            return std::ranges::find_if(experiment_.settings,
                                        [&](const Setting& one) { return one.values.values.contains(key); });
        });
    }

private:
    Settings resolve(const std::vector<Option>& options, const Case& one) {
        Settings settings;
        for (const Option& option : options) {
            if (!settings.meets(option.when)) continue;
            const Assignment* const given = keys_.take(option.key, one);
            settings.values[option.key] = given != nullptr ? read_value(option, *given->value) : option.fallback;
        }
        return settings;
    }

    /// Reads the genomes that a species' `genome` names, and makes that key say where their copy is.
    void add_genomes(Setting& setting, std::size_t species, const Case& one) {
        const std::string key = controller_prefix(model_.species[species]) + "genome";
        const std::optional<std::string> name = setting.values.unless_off<std::string>(key);
        if (!name) return;
        const Location& where = keys_.take(key, one)->where;
        const fs::path path = base_of(where, folder_) / *name;
        std::shared_ptr<const GenomeSet>& set = sets_[{path, species}];
        if (!set)
            experiment_.genome_sets.push_back(
                set = std::make_shared<GenomeSet>(path, model_.species[species].name, where));
        std::shared_ptr<const Population>& genomes = genomes_[{set.get(), setting.scenario.shape}];
        if (!genomes) genomes = std::make_shared<Population>(set->genomes_for(*setting.scenario.controllers[species]));
        setting.genomes[species] = genomes;
        setting.values.values[key] = set->place();
        setting.identity[key] = set->hash();
    }

    /// A species' own value for a key comes before the shared one. `unclear` gathers keys that have two defaults.
    void add_breed(Setting& setting, std::size_t species, const Case& one, std::set<std::string>& unclear) {
        const std::string own = controller_prefix(model_.species[species]) + "evolution.";
        Settings chosen{{{"genome", genome_kind(setting.scenario.controllers[species]->form())}}};
        const auto choose = [&](Option option) {
            const std::string name = option.key;
            option.key = own + name;
            const Assignment* given = keys_.take(option.key, one);
            if (given == nullptr) given = keys_.take(option.key = "evolution." + name, one);
            const Value& value = chosen.values[name] =
                given != nullptr ? read_value(option, *given->value) : option.fallback;
            if (given == nullptr && std::holds_alternative<Off>(value)) return;
            if (setting.values.values.emplace(option.key, value).first->second != value) unclear.insert(option.key);
            if (given == nullptr && defaults_.emplace(option.key, value).first->second != value) {
                experiment_.left_to_default.insert(option.key);
            }
        };
        choose(algorithm_choice());
        for (const Option& option : keys_.of(algorithm_named(chosen.text("algorithm")))) {
            if (chosen.meets(option.when)) choose(option);
        }
        if (const Objected& objection = setting.breeds.emplace_back(setting.scenario, species, chosen).objection) {
            const std::optional<Location> own_place = keys_.place_of(own + objection->key, one);
            const Location where =
                own_place.value_or(keys_.place_of("evolution." + objection->key, one)
                                       .value_or(keys_.place_of("evolution", one).value_or(one.where)));
            refuse_at(where, "{}{}: {}{}", own_place ? own : "evolution.", objection->key, objection->reason,
                      controlled() > 1 && !own_place ? " (for " + model_.species[species].name + ")" : "");
        }
    }

    [[nodiscard]] std::ptrdiff_t controlled() const {
        return std::ranges::count_if(model_.species, &Species::has_controller);
    }

    /// A key that is off has no part in the identity, so a later release can add keys and keep runs' ids.
    static void identify(Setting& setting, const std::string& prefix, const Settings& settings) {
        for (const auto& [key, value] : settings.values) {
            if (!std::holds_alternative<Off>(value)) setting.identity.emplace(prefix + key, value_text(value));
        }
    }

    Setting make_setting(const Case& one) {
        Settings values = resolve(keys_.general(), one);
        Scenario scenario(experiment_.model, values, one.where);
        Setting setting{one.name, std::move(values), std::move(scenario)};
        setting.genomes.resize(model_.species.size());
        for (std::size_t species = 0; species < model_.species.size(); ++species) {
            if (model_.species[species].has_controller()) add_genomes(setting, species, one);
        }
        identify(setting, "", setting.values);
        if (std::ranges::count(text_.swept, "evolution.generations") == 0)
            setting.identity.erase("evolution.generations");

        std::set<std::string> unclear;
        for (std::size_t species = 0; species < model_.species.size(); ++species) {
            const std::string prefix = controller_prefix(model_.species[species]);
            if (!setting.values.is(prefix + "evolves", "true")) continue;
            add_breed(setting, species, one, unclear);
            Settings chosen = setting.breeds.back().settings;
            chosen.values.erase("genome");
            identify(setting, controlled() > 1 ? prefix + "evolution." : "evolution.", chosen);
        }
        for (const std::string& key : unclear) setting.values.values.erase(key);
        check_meetings(setting, one);
        return setting;
    }

    void check_meetings(const Setting& setting, const Case& one) const {
        if (setting.values.is("evolution.opponents", "hall_of_fame") && setting.breeds.size() < 2 &&
            text_.case_count() == 1) {
            refuse_at(keys_.place_of("evolution.opponents", one).value_or(one.where),
                      "evolution.opponents: a hall of fame needs two species that evolve");
        }
        if (seats_in_a_generation(setting) > max_worlds_in_a_generation) {
            refuse_at(keys_.place_of("evolution.episodes", one).value_or(one.where),
                      "evolution.population times evolution.episodes is more than {}", max_worlds_in_a_generation);
        }
    }

    const ExperimentText& text_;
    fs::path folder_;
    Experiment& experiment_;
    const Model& model_;
    Keys keys_;
    std::map<std::string, Value> defaults_;  ///< the first that each key of an optimiser has taken
    std::map<std::pair<fs::path, std::size_t>, std::shared_ptr<const GenomeSet>> sets_;
    std::map<std::pair<const GenomeSet*, std::string>, std::shared_ptr<const Population>> genomes_;
};

}  // namespace

Experiment load_experiment(const fs::path& file, const std::vector<std::string>& sets) {
    return read_experiment(read_file(file, yaml::max_file_bytes), file, sets);
}

Experiment read_experiment(std::string_view text, const fs::path& file, const std::vector<std::string>& sets) {
    const ExperimentText parsed(text, file.string(), sets);
    const auto model = parsed.base.find("model");
    if (model == parsed.base.end()) {
        for (const auto& [key, given] : parsed.base) {
            if (!is_near(key, "model")) continue;
            refuse_at(given.where, "unknown key {}; did you mean 'model'?", quote(given.key));
        }
        refuse_at(parsed.where, "the key 'model' is missing; name a shipped model, such as flock, or a folder");
    }
    Experiment experiment;
    experiment.seeds = read_seeds(parsed.base);
    if (parsed.case_count() > max_settings) refuse_at(parsed.where, "sweep: more than {} settings", max_settings);
    if (parsed.case_count() * experiment.seeds.size() > max_runs) {
        refuse_at(parsed.where, "{} settings times {} seeds is more than {} runs", parsed.case_count(),
                  experiment.seeds.size(), max_runs);
    }
    const Location& where = model->second.where;
    experiment.model = load_model(model->second.value->scalar("model"), base_of(where, file.parent_path()), where);
    experiment.model_name =
        (fs::absolute(experiment.model->files.folder) / "").lexically_normal().parent_path().filename();
    experiment.has_named_cases = parsed.has_named_cases();
    Resolver(parsed, file.parent_path(), experiment).run();
    return experiment;
}

}  // namespace shoal
