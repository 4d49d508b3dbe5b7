#include "study/experiment.hpp"

#include <algorithm>
#include <numeric>
#include <set>

#include "core/files.hpp"
#include "core/text.hpp"
#include "study/assignments.hpp"

namespace shoal {
namespace {

using Kind = Option::Kind;
using NodeKind = yaml::Node::Kind;

const Algorithm& algorithm_of(const Settings& values) {
    return *std::ranges::find(algorithms(), values.get<std::string>("evolution.algorithm"), &Algorithm::name);
}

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

/// YAML reads `[0,15, 0,2]` as four numbers. `[1,2,3]`, spaced alike throughout, is taken as it stands.
void refuse_decimal_commas(const Assignment& axis) {
    const std::vector<yaml::NodePtr>& items = axis.value->items;
    const bool alike = items.size() > 2 && std::all_of(items.begin() + 1, items.end(), [](const yaml::NodePtr& item) {
                           return item->follows_bare_comma || !all_digits(item->text);
                       });
    for (std::size_t n = 1; n < items.size(); ++n) {
        const std::string& before = items[n - 1]->text;
        const std::string& after = items[n]->text;
        if (!items[n]->follows_bare_comma || before.find_first_of(".eE") != std::string::npos) continue;
        if (alike && !after.starts_with('0')) continue;
        refuse_at(items[n]->where, "{}: '{},{}' may have a decimal comma; write {}.{}, or put a space after the comma",
                  axis.key, before, after, before, after);
    }
}

class Resolver {
public:
    Resolver(const ExperimentText& text, Experiment& experiment) : text_(text), experiment_(experiment) {
        choices_.push_back(run_options().front());
        for (const Species& species : experiment.model->species) {
            if (species.has_controller()) choices_.push_back(controller_choice(species));
        }
    }

    void run() {
        const std::size_t count = text_.case_count();
        for (std::size_t index = 0; index < count; ++index) (void)options_for(text_.case_at(index));
        check_keys();
        for (const std::string& key : text_.swept) experiment_.swept.push_back(known_.at(key).key);
        experiment_.controls = resolve(control_options(), {});

        std::map<std::map<std::string, std::string>, std::string> names_by_identity;
        std::set<std::string> names;
        for (std::size_t index = 0; index < count; ++index) {
            const Case one = text_.case_at(index);
            const Setting& setting = experiment_.settings.emplace_back(make_setting(one));
            if (!one.name.empty() && !names.insert(one.name).second) {
                refuse_at(one.where, "sweep: two cases are called {}", quote(one.name));
            }
            const auto [first, is_new] = names_by_identity.emplace(setting.identity, one.name);
            if (!is_new && !one.name.empty()) {
                refuse_at(one.where, "sweep: {} has the same settings as {}", quote(one.name), quote(first->second));
            }
            // In a grid, two settings are the same only where a key has no bearing on one kind of controller.
            if (!is_new) experiment_.settings.pop_back();
        }
    }

private:
    [[nodiscard]] const Assignment* find(const std::string& key, const Case& one) const {
        const std::string lowered = lower(key);
        for (const Assignments* assignments : {&one.changes, &text_.base}) {
            if (const auto found = assignments->find(lowered); found != assignments->end()) return &found->second;
        }
        return nullptr;
    }

    [[nodiscard]] Settings resolve(const std::vector<Option>& options, const Case& one) const {
        Settings settings;
        for (const Option& option : options) {
            const Assignment* const given = find(option.key, one);
            settings.values[option.key] = given != nullptr ? read_value(option, *given->value) : option.fallback;
        }
        return settings;
    }

    /// Which keys exist depends on the algorithm and the controllers that the case chooses.
    const std::vector<Option>& options_for(const Case& one) {
        const Settings chosen = resolve(choices_, one);
        const auto [found, is_new] = options_.try_emplace(chosen.values);
        std::vector<Option>& options = found->second;
        if (!is_new) return options;
        options = scenario_options(*experiment_.model, chosen);
        if (choices_.size() > 1) options.push_back(evolving_choice(*experiment_.model));
        options.insert(options.end(), run_options().begin(), run_options().end());
        std::ranges::move(prefixed("evolution.", algorithm_of(chosen).options), std::back_inserter(options));
        for (const Option& option : options) known_.emplace(lower(option.key), option);
        return options;
    }

    [[nodiscard]] static bool is_whole_study(const std::string& key) {
        return key == "model" || key == "seeds" || std::ranges::count(control_options(), key, &Option::key) > 0;
    }

    void check_key(const std::string& key, const Assignment& given, bool is_swept) const {
        if (is_swept && is_whole_study(key))
            refuse_at(given.where, "{} cannot be swept: it belongs to the whole study", key);
        if (known_.contains(key) || is_whole_study(key)) return;
        const auto next = known_.lower_bound(key + ".");
        if ((next != known_.end() && next->first.starts_with(key + ".")) || key == "controllers") {
            if (is_swept) refuse_at(given.where, "{} is a section; sweep the keys in it one by one", key);
            (void)given.value->map(key);  // a section may be left empty
            return;
        }
        std::vector<std::string> keys = {"model", "seeds", "sweep"};
        for (const Option& option : control_options()) keys.push_back(option.key);
        for (const auto& [lowered, option] : known_) keys.push_back(option.key);
        refuse_at(given.where, "unknown key {}; {}", quote(given.key), suggest(given.key, keys));
    }

    void check_axis(const std::string& key, const Assignment& axis) const {
        check_key(key, axis, true);
        const Option& option = known_.at(key);
        if (option.kind == Kind::real) refuse_decimal_commas(axis);
        std::set<Value> values;
        for (const yaml::NodePtr& item : axis.value->items) {
            const auto [value, is_new] = values.insert(read_value(option, *item));
            if (!is_new) refuse_at(item->where, "{}: {} is listed twice", option.key, value_text(*value));
        }
    }

    void check_keys() const {
        for (const auto& [key, given] : text_.base) {
            check_key(key, given, false);
            if (known_.contains(key)) (void)read_value(known_.at(key), *given.value);  // even if a sweep overrides it
        }
        for (const Assignment& axis : text_.axes) check_axis(lower(axis.key), axis);
        for (std::size_t index = 0; text_.has_named_cases() && index < text_.case_count(); ++index) {
            for (const auto& [key, given] : text_.case_at(index).changes) check_key(key, given, true);
        }
    }

    [[nodiscard]] Location place_of(const std::string& key, const Case& one) const {
        const Assignment* const given = find(key, one);
        return given != nullptr ? given->where : one.where;
    }

    Setting make_setting(const Case& one) {
        Settings values = resolve(options_for(one), one);
        algorithm_of(values).check(
            values.under("evolution."),
            place_of(find("evolution.elites", one) != nullptr ? "evolution.elites" : "evolution.population", one));
        if (values.get<std::int64_t>("evolution.population") * values.get<std::int64_t>("evolution.episodes") >
            static_cast<std::int64_t>(max_worlds_in_a_generation)) {
            refuse_at(place_of("evolution.episodes", one),
                      "evolution.population times evolution.episodes is more than {}", max_worlds_in_a_generation);
        }
        std::map<std::string, std::string> identity;
        for (const auto& [key, value] : values.values) identity[key] = value_text(value);
        if (std::ranges::count(text_.swept, "evolution.generations") == 0) identity.erase("evolution.generations");
        Scenario scenario(experiment_.model, values, one.where);
        return {one.name, std::move(values), std::move(scenario), std::move(identity)};
    }

    const ExperimentText& text_;
    Experiment& experiment_;
    std::vector<Option> choices_;
    std::map<decltype(Settings::values), std::vector<Option>> options_;  ///< by the choices' values
    std::map<std::string, Option> known_;                                ///< to any case, by lower-case key
};

}  // namespace

const Algorithm& Setting::algorithm() const {
    return algorithm_of(values);
}

std::size_t Setting::species() const {
    const std::vector<Species>& all = scenario.model->species;
    return static_cast<std::size_t>(
        std::ranges::find(all, values.get<std::string>("evolution.species"), &Species::name) - all.begin());
}

Option evolving_choice(const Model& model) {
    std::vector<std::string> names;
    for (const Species& species : model.species) {
        if (species.has_controller()) names.push_back(species.name);
    }
    return {"evolution.species",
            Kind::choice,
            names.at(0),
            0,
            0,
            "The species that evolves; by default the first with a controller. Any other runs on its default genome.",
            names};
}

const std::vector<Option>& run_options() {
    constexpr double any = Option::unbounded;
    static const std::vector<Option> options = {
        {"evolution.algorithm", Kind::choice, algorithms().front().name, 0, 0, "The optimiser.",
         names_of(algorithms())},
        {"evolution.generations", Kind::integer, 100, 1, 10'000'000, "The most generations that a run goes through."},
        {"evolution.episodes", Kind::integer, 1, 1, 10'000,
         "Episodes whose mean is an individual's fitness. Within a generation everyone meets the same ones."},
        {"evolution.stop.target", Kind::real, Off{}, -any, any,
         "Ends a run once a generation's best fitness reaches this."},
        {"evolution.stop.patience", Kind::integer, Off{}, 1, 10'000'000,
         "Ends a run after this many generations in a row without a new best fitness."},
        {"champion.finalists", Kind::integer, 8, 1, 1000,
         "The best of the last generation, who compete to be champion."},
        {"champion.validation_episodes", Kind::integer, 8, 1, 10'000, "Fresh episodes on which the finalists compete."},
        {"champion.test_episodes", Kind::integer, 16, 1, 100'000,
         "Further fresh episodes, whose mean is the champion's `heldout` score."}};
    return options;
}

const std::vector<Option>& control_options() {
    static const std::vector<Option> options = {
        {"time_limit", Kind::seconds, Off{}, 0, 1e9, "After this long the command checkpoints and leaves."},
        {"checkpoint_every", Kind::seconds, 30.0F, 0, 1e9,
         "The time between checkpoints, which grows if writing them would take more than a twentieth of it."}};
    return options;
}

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
    const bool is_in_file = where.line > 0;  // a path on the command line starts from the current folder
    experiment.model_name = model->second.value->scalar("model");
    experiment.model = load_model(experiment.model_name, is_in_file ? file.parent_path() : "", where);
    experiment.has_named_cases = parsed.has_named_cases();
    Resolver(parsed, experiment).run();
    return experiment;
}

}  // namespace shoal
