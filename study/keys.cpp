#include "study/keys.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "core/text.hpp"

namespace shoal {
namespace {

using Kind = Option::Kind;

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

bool is_whole_study(const std::string& key) {
    return key == "model" || key == "seeds" || std::ranges::count(control_options(), key, &Option::key) > 0;
}

std::string condition_text(const Option::Condition& when) {
    if (when.key == "genome" || when.key.ends_with(".genome")) return "a genome of " + when.values.front();
    return fmt::format("{}: {}", when.key, fmt::join(when.values, " or "));
}

/// The name that follows `objectives.` or `descriptors.` in a key. Empty if there is none.
std::string_view score_named_in(std::string_view key) {
    const std::vector<std::string_view> parts = split(key, '.');
    for (std::size_t n = 1; n + 1 < parts.size(); ++n) {
        if (parts[n - 1] == "evolution" && (parts[n] == "objectives" || parts[n] == "descriptors")) return parts[n + 1];
    }
    return {};
}

}  // namespace

const std::vector<Option>& run_options() {
    constexpr double any = Option::unbounded;
    const auto choice = [](const char* key, std::vector<std::string> choices, const char* help) {
        return Option{key, Kind::choice, choices.front(), 0, 0, help, choices};
    };
    static const std::vector<Option> options = {
        {"evolution.generations", Kind::integer, 100, 1, 10'000'000, "The most generations that a run goes through."},
        {"evolution.episodes", Kind::integer, 1, 1, 10'000, "Episodes that each individual takes part in."},
        choice("evolution.aggregate", {"mean", "median", "worst"}, "How those episodes make one fitness."),
        choice("evolution.starts", {"shared", "own"},
               "Whether a generation's individuals all meet the same episodes, or each world has its own."),
        choice("evolution.opponents", {"random", "hall_of_fame"},
               "Whom an individual meets of other evolving species."),
        only_if(
            "evolution.opponents", {"hall_of_fame"},
            {"evolution.hall", Kind::integer, 100, 1, 100'000, "The latest generations whose best are in the hall."}),
        choice("evolution.metrics", {"best", "mean"}, "Whose metrics `generations.csv` gives."),
        {"evolution.stop.target", Kind::real, Off{}, -any, any,
         "Ends a run once a generation's best fitness reaches this."},
        {"evolution.stop.patience", Kind::integer, Off{}, 1, 10'000'000,
         "Ends a run after this many generations in a row without a new best fitness."},
        {"champion.finalists", Kind::integer, 8, 1, 1000,
         "The optimiser's best at the end, who compete to be champion."},
        {"champion.validation_episodes", Kind::integer, 8, 1, 10'000, "Fresh episodes on which the finalists compete."},
        {"champion.test_episodes", Kind::integer, 16, 1, 100'000,
         "Further fresh episodes, whose mean is the champion's `heldout` score."}};
    return options;
}

const std::vector<Option>& role_options() {
    static const std::vector<Option> options = {
        {"evolves", Kind::choice, "true", 0, 0, "If not, the species is frozen.", {"true", "false"}},
        {"genome", Kind::path, Off{}, 0, 0, "Saved genomes to start from, or to be frozen with."}};
    return options;
}

const std::vector<Option>& control_options() {
    static const std::vector<Option> options = {
        {"time_limit", Kind::seconds, Off{}, 0, 1e9, "After this long the command checkpoints and leaves."},
        {"checkpoint_every", Kind::seconds, 30.0F, 0, 1e9,
         "The time between checkpoints, which grows if writing them would take more than a twentieth of it."}};
    return options;
}

Keys::Keys(const ExperimentText& text, const Model& model)
    : text_(text), model_(model), general_(scenario_options(model)) {
    std::vector<std::string> prefixes = {"evolution."};
    for (const Species& species : model.species) {
        if (!species.has_controller()) continue;
        std::ranges::move(prefixed(controller_prefix(species), role_options()), std::back_inserter(general_));
        prefixes.push_back(controller_prefix(species) + "evolution.");
    }
    general_.insert(general_.end(), run_options().begin(), run_options().end());
    declare(general_);
    for (const Algorithm& algorithm : algorithms()) breeding_[&algorithm] = breeding_options(algorithm, model);
    for (const std::string& prefix : prefixes) {
        declare(prefixed(prefix, {algorithm_choice()}));
        for (const Algorithm& algorithm : algorithms()) declare(prefixed(prefix, of(algorithm)), algorithm.name);
    }

    for (const auto& [key, given] : text.base) {
        const std::string_view last = split(key, '.').back();
        is_rechosen_ |= given.where.line == 0 &&
                        (last == "kind" || last == "algorithm" || last == "evolves" || last == "opponents");
    }
    for (const auto& [key, given] : text.base) {
        check_key(key, given, false);
        if (declared_.contains(key))
            (void)read_value(declared_.at(key).option, *given.value);  // even if a sweep overrides it
    }
    for (const Assignment& axis : text.axes) check_axis(lower(axis.key), axis);
    for (std::size_t index = 0; text.has_named_cases() && index < text.case_count(); ++index) {
        for (const auto& [key, given] : text.case_at(index).changes) check_key(key, given, true);
    }
}

void Keys::declare(const std::vector<Option>& options, const std::string& algorithm) {
    for (const Option& option : options) {
        Declared& declared = declared_.try_emplace(lower(option.key), Declared{option}).first->second;
        if (!option.when.key.empty()) declared.conditions.insert(condition_text(option.when));
        if (!algorithm.empty()) declared.algorithms.insert(algorithm);
    }
}

void Keys::check_key(const std::string& key, const Assignment& given, bool is_swept) {
    if (is_whole_study(key)) {
        if (is_swept) refuse_at(given.where, "{} cannot be swept: it belongs to the whole study", key);
        return;
    }
    if (declared_.contains(key)) {
        if (is_swept || given.where.line == 0 || !is_rechosen_) unused_.emplace(key, given.where);
        return;
    }
    const std::vector<std::string> scores = score_names(model_);
    if (const auto next = declared_.lower_bound(key + ".");
        (next != declared_.end() && next->first.starts_with(key + ".")) || key == "controllers") {
        if (is_swept) refuse_at(given.where, "{} is a section; sweep the keys in it one by one", key);
        const bool has_value = given.value->is(yaml::Node::Kind::list) || given.value->is(yaml::Node::Kind::scalar);
        if (has_value && (key.ends_with(".objectives") || key.ends_with(".descriptors"))) {
            refuse_at(given.where, "{}: expected scores by name, as in {{{}: {}}}; the model's are {}", key,
                      scores.back(), key.ends_with(".objectives") ? "maximise" : "{min: 0, max: 1}",
                      fmt::join(scores, ", "));
        }
        (void)given.value->map(key);  // a section may be left empty
        return;
    }
    if (const std::string_view name = score_named_in(key);
        !name.empty() && std::ranges::none_of(scores, [&](const std::string& one) { return lower(one) == name; })) {
        refuse_at(given.where, "{}: the model has no metric {}; {}", given.key, quote(name), suggest(name, scores));
    }
    std::vector<std::string> keys = {"model", "seeds", "sweep"};
    for (const Option& option : control_options()) keys.push_back(option.key);
    for (const auto& [lowered, declared] : declared_) keys.push_back(declared.option.key);
    refuse_at(given.where, "unknown key {}; {}", quote(given.key), suggest(given.key, keys));
}

void Keys::check_axis(const std::string& key, const Assignment& axis) {
    check_key(key, axis, true);
    const Option& option = declared_.at(key).option;
    if (option.kind == Kind::real) refuse_decimal_commas(axis);
    std::set<Value> values;
    for (const yaml::NodePtr& item : axis.value->items) {
        const auto [value, is_new] = values.insert(read_value(option, *item));
        if (!is_new) refuse_at(item->where, "{}: {} is listed twice", option.key, value_text(*value));
    }
}

const Assignment* Keys::take(const std::string& key, const Case& one) {
    const std::string lowered = lower(key);
    for (const Assignments* assignments : {&one.changes, &text_.base}) {
        if (const auto found = assignments->find(lowered); found != assignments->end()) {
            unused_.erase(lowered);
            return &found->second;
        }
    }
    return nullptr;
}

std::optional<Location> Keys::place_of(const std::string& key, const Case& one) const {
    const std::string lowered = lower(key);
    for (const Assignments* assignments : {&one.changes, &text_.base}) {
        const auto found = assignments->lower_bound(lowered);
        if (found != assignments->end() && (found->first + ".").starts_with(lowered + ".")) return found->second.where;
    }
    return std::nullopt;
}

void Keys::check_all_used() const {
    if (unused_.empty()) return;
    const auto& [option, conditions, its_algorithms] = declared_.at(unused_.begin()->first);
    std::vector<std::string> needs;
    if (!its_algorithms.empty() && its_algorithms.size() < algorithms().size()) {
        needs.push_back(fmt::format("the algorithm {}", fmt::join(its_algorithms, " or ")));
    }
    if (!conditions.empty()) needs.push_back(fmt::format("{}", fmt::join(conditions, ", or ")));
    if (needs.empty()) needs.emplace_back("a species that evolves and has no value of its own for it");
    refuse_at(unused_.begin()->second, "{} has no effect here: it is for {}", option.key, fmt::join(needs, ", with "));
}

}  // namespace shoal
