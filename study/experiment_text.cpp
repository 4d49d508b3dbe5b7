#include <fmt/ranges.h>

#include <algorithm>

#include "core/text.hpp"
#include "study/experiment.hpp"

namespace shoal {
namespace {

/// Sorted dotted keys, written as nested sections.
std::string sections(const Settings& settings) {
    std::string text;
    std::vector<std::string_view> open;
    for (const auto& [key, value] : settings.values) {
        std::vector<std::string_view> path = split(key, '.');
        const std::string_view leaf = path.back();
        path.pop_back();
        auto depth = static_cast<std::size_t>(std::ranges::mismatch(path, open).in1 - path.begin());
        for (; depth < path.size(); ++depth) text += fmt::format("{:{}}{}:\n", "", 2 * depth, path[depth]);
        text += fmt::format("{:{}}{}: {}\n", "", 2 * depth, leaf, value_text(value));
        open = path;
    }
    return text;
}

std::string named_cases(const Experiment& experiment) {
    std::string text;
    for (const Setting& setting : experiment.settings) {
        text += fmt::format("  - name: {}\n", yaml::quoted(setting.name));
        for (const std::string& key : experiment.swept) {
            const auto value = setting.values.values.find(key);
            if (value != setting.values.values.end())
                text += fmt::format("    {}: {}\n", key, value_text(value->second));
        }
    }
    return text;
}

std::string grid(const Experiment& experiment) {
    std::string text;
    for (const std::string& key : experiment.swept) {
        std::vector<std::string> listed;
        std::map<Value, bool> met;
        for (const Setting& setting : experiment.settings) {
            const auto value = setting.values.values.find(key);
            if (value == setting.values.values.end() || !met.emplace(value->second, true).second) continue;
            listed.push_back(value_text(value->second));
        }
        text += fmt::format("  {}: [{}]\n", key, fmt::join(listed, ", "));
    }
    return text;
}

}  // namespace

std::string experiment_text(const Experiment& experiment) {
    Settings shared = experiment.controls;
    for (const Setting& setting : experiment.settings) {
        shared.values.insert(setting.values.values.begin(), setting.values.values.end());
    }
    for (const std::string& key : experiment.swept) shared.values.erase(key);
    for (const std::string& key : experiment.left_to_default) shared.values.erase(key);

    const std::vector<std::uint32_t>& seeds = experiment.seeds;
    const bool counted = seeds.back() == seeds.size() - 1;
    std::string text = fmt::format("model: ./model\nseeds: {}\n{}",
                                   counted ? std::to_string(seeds.size()) : fmt::format("[{}]", fmt::join(seeds, ", ")),
                                   sections(shared));
    const std::string sweep = experiment.has_named_cases ? named_cases(experiment) : grid(experiment);
    return sweep.empty() ? text : text + "sweep:\n" + sweep;
}

}  // namespace shoal
