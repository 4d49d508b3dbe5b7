#include "study/assignments.hpp"

#include <algorithm>

#include "core/text.hpp"

namespace shoal {
namespace {

using NodeKind = yaml::Node::Kind;

constexpr std::string_view sweep_prefix = "sweep.";
constexpr std::size_t longest_key = 200;
constexpr std::size_t longest_case_name = 200;

/// `params: {radius: 1}` and `params.radius: 1` are the same.
void flatten(const Assignment& entry, std::vector<Assignment>& flat) {
    if (entry.key.size() > longest_key) refuse_at(entry.where, "the key {} is too long", quote(entry.key));
    if (!entry.value->is(NodeKind::map) || entry.value->entries.empty()) {
        flat.push_back(entry);
        return;
    }
    for (const yaml::Entry& inner : entry.value->entries) {
        flatten({entry.key + "." + inner.key, inner.where, inner.value}, flat);
    }
}

std::vector<Assignment> flatten(const yaml::Node& map, std::string_view what) {
    std::vector<Assignment> flat;
    for (const yaml::Entry& entry : map.map(what)) flatten({entry.key, entry.where, entry.value}, flat);
    return flat;
}

[[noreturn]] void refuse_duplicate(const Assignment& again, const Assignment& first) {
    refuse_at(again.where, "duplicate key {}; it is first given on line {}", quote(again.key), first.where.line);
}

void add_once(Assignments& assignments, const Assignment& assignment) {
    const auto [first, is_new] = assignments.emplace(lower(assignment.key), assignment);
    if (!is_new) refuse_duplicate(assignment, first->second);
}

yaml::NodePtr as_list(const yaml::NodePtr& value) {
    return std::make_shared<yaml::Node>(yaml::Node{NodeKind::list, value->where, "", {value}, {}});
}

}  // namespace

ExperimentText::ExperimentText(std::string_view text, const std::string& source, const std::vector<std::string>& sets)
    : where{source} {
    for (const Assignment& assignment : flatten(*yaml::parse(text, source), "the experiment")) {
        const std::string key = lower(assignment.key);
        if (key.starts_with(sweep_prefix)) {
            add_axis(assignment, false);
        } else if (key != "sweep") {
            add_once(base, assignment);
        } else if (!assignment.value->is(NodeKind::map)) {
            for (const yaml::NodePtr& item : assignment.value->list("sweep")) read_case(*item);
        }
    }
    for (const std::string& argument : sets) set(argument);
    if (!axes.empty() && has_named_cases()) {
        refuse_at(axes.front().where, "sweep: give either a grid or a list of named cases, not both");
    }
}

void ExperimentText::read_case(const yaml::Node& node) {
    const std::vector<Assignment> entries = flatten(node, "sweep");
    if (node.find("name") == nullptr) {
        refuse_at(node.where, "sweep: each case in a list needs a 'name'; for a grid, leave out the dashes");
    }
    Case named{std::string(trim(node.find("name")->scalar("name"))), node.where, {}};
    if (named.name.empty() || named.name.size() > longest_case_name ||
        std::ranges::any_of(named.name, [](unsigned char c) { return c < ' '; })) {
        refuse_at(node.where, "name: expected one line of up to {} bytes", longest_case_name);
    }
    for (const Assignment& entry : entries) {
        const std::string key = lower(entry.key);
        if (key == "name") continue;
        add_once(named.changes, entry);
        if (std::ranges::find(swept, key) == swept.end()) swept.push_back(key);
    }
    cases_.push_back(std::move(named));
}

void ExperimentText::add_axis(Assignment axis, bool may_replace) {
    axis.key.erase(0, sweep_prefix.size());
    if (!axis.value->is(NodeKind::list)) axis.value = as_list(axis.value);
    if (axis.value->items.empty()) refuse_at(axis.where, "{}: the sweep has no values", axis.key);
    const std::string key = lower(axis.key);
    const auto same =
        std::ranges::find_if(axes, [&](const Assignment& other) { return same_ignoring_case(other.key, key); });
    if (same == axes.end()) {
        swept.push_back(key);
        axes.push_back(std::move(axis));
    } else if (may_replace) {
        *same = std::move(axis);
    } else {
        refuse_duplicate(axis, *same);
    }
}

/// Setting a swept key pins it to that one value.
void ExperimentText::set(const std::string& argument) {
    const Location place{"--set " + quote(argument)};
    const std::size_t equals = argument.find('=');
    if (equals == std::string::npos) refuse_at(place, "expected KEY=VALUE");
    std::vector<Assignment> flat;
    flatten({std::string(trim(std::string_view(argument).substr(0, equals))), place,
             yaml::parse_argument(argument.substr(equals + 1), place.source)},
            flat);
    for (const Assignment& assignment : flat) {
        const std::string key = lower(assignment.key);
        if (key.starts_with(sweep_prefix)) {
            add_axis(assignment, true);
            continue;
        }
        if (key == "sweep") refuse_at(place, "set one key of the grid at a time, as in sweep.params.radius=[1, 2]");
        base[key] = assignment;
        for (Case& named : cases_) named.changes.erase(key);
        for (Assignment& axis : axes) {
            if (same_ignoring_case(axis.key, key)) axis = {axis.key, place, as_list(assignment.value)};
        }
    }
}

std::size_t ExperimentText::case_count() const {
    std::size_t count = std::max<std::size_t>(cases_.size(), 1);
    for (const Assignment& axis : axes) count = std::min<std::size_t>(count * axis.value->items.size(), INT32_MAX);
    return count;
}

Case ExperimentText::case_at(std::size_t index) const {
    if (has_named_cases()) return cases_.at(index);
    Case combination{"", where, {}};
    for (std::size_t n = axes.size(); n-- > 0;) {
        const Assignment& axis = axes[n];
        const std::vector<yaml::NodePtr>& values = axis.value->items;
        combination.changes[lower(axis.key)] = {axis.key, axis.where, values[index % values.size()]};
        combination.where = axis.where;
        index /= values.size();
    }
    return combination;
}

}  // namespace shoal
