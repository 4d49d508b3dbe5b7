#include "study/manifest.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cfloat>
#include <nlohmann/json.hpp>

#include "core/hash.hpp"
#include "core/text.hpp"

namespace shoal {

using Json = nlohmann::json;

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Contribution, device, agent_steps, failure)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Invocation, device, device_name, exact, kernels, launches, device_bytes,
                                   compile_seconds, seconds, kernel_seconds, agent_steps, contributions)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Objective, name, maximise)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Goal::Side, name, min, max, cells)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Goal, species, objectives, descriptors)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Manifest::RunEntry, id, seed, setting, generations)

using Identity = std::map<std::string, std::string>;

std::vector<std::string> differences(const Identity& there, const Identity& here, std::string_view there_is,
                                     std::string_view here_is) {
    Identity keys = there;
    keys.insert(here.begin(), here.end());
    std::vector<std::string> found;
    for (const auto& [key, either] : keys) {
        const std::string before = there.contains(key) ? there.at(key) : "not set";
        const std::string now = here.contains(key) ? here.at(key) : "not set";
        if (before == now) continue;
        found.push_back(key == "evolution.generations" && there.contains(key) != here.contains(key)
                            ? key + " is swept in one and not in the other"
                            : fmt::format("{} is {} {} and {} {}", key, before, there_is, now, here_is));
    }
    return found;
}

std::string why_missing(const Manifest& before, const Manifest::RunEntry& run, const Experiment& experiment) {
    if (before.model_hash != experiment.model->hash)
        return "the model's declarations or rules differ from those in its model/";
    const Identity& there = before.settings[run.setting];
    const Setting& nearest = *std::ranges::min_element(
        experiment.settings, {}, [&](const Setting& setting) { return differences(there, setting.identity).size(); });
    const std::vector<std::string> found = differences(there, nearest.identity);
    if (found.empty()) return fmt::format("it has seed {}, which this experiment does not list", run.seed);
    return fmt::format("{}", fmt::join(found, "; "));
}

Manifest parse_manifest(std::string_view text, const std::string& source) {
    try {
        // The library would cast any fraction to a count, however large.
        std::string key;
        const Json json = Json::parse(text, [&](int /*depth*/, Json::parse_event_t event, const Json& value) {
            if (event == Json::parse_event_t::key) key = value;
            const bool is_real = key == "agent_steps" || key.ends_with("seconds") || key == "min" || key == "max";
            if (value.is_number_float() && (!is_real || std::abs(value.get<double>()) > FLT_MAX)) {
                refuse_at({source}, "damaged: {} is not a whole number", quote(key));
            }
            return true;
        });
        if (json.at("format_version") != results_format_version) {
            refuse_at({source}, "these results are from a later release of Shoal; use that one");
        }
        Manifest manifest;
        json.at("model").get_to(manifest.model_name);
        json.at("model_hash").get_to(manifest.model_hash);
        json.at("numerics_version").get_to(manifest.numerics);
        json.at("complete").get_to(manifest.complete);
        json.at("settings").get_to(manifest.settings);
        json.at("goals").get_to(manifest.goals);
        json.at("runs").get_to(manifest.runs);
        if (manifest.goals.size() != manifest.settings.size()) refuse_at({source}, "damaged: a setting has no goals");
        json.at("invocations").get_to(manifest.invocations);
        for (const Manifest::RunEntry& run : manifest.runs) {
            if (run.setting >= manifest.settings.size()) refuse_at({source}, "damaged: run {} has no setting", run.id);
        }
        return manifest;
    } catch (const Json::exception& error) {
        refuse_at({source}, "damaged, or not Shoal's: {}", error.what());
    }
}

Manifest read_manifest(const fs::path& results_folder) {
    const fs::path file = results_folder / manifest_name;
    return parse_manifest(read_file(file), file.string());
}

std::string manifest_text(const Manifest& manifest) {
    const Json settings = manifest.settings;
    const Json json = {{"format_version", results_format_version},
                       {"numerics_version", manifest.numerics},
                       {"shoal_version", SHOAL_VERSION},
                       {"model", manifest.model_name},
                       {"model_hash", manifest.model_hash},
                       {"settings_hash", hash_hex(settings.dump())},
                       {"complete", manifest.complete},
                       {"exact", std::ranges::all_of(manifest.invocations, &Invocation::exact)},
                       {"invocations", manifest.invocations},
                       {"settings", settings},
                       {"goals", manifest.goals},
                       {"runs", manifest.runs}};
    return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

Manifest continue_manifest(const Manifest& before, const Records& records, const Experiment& experiment,
                           const std::string& folder) {
    Manifest manifest{experiment.model_name, experiment.model->hash, numerics_version, false, {}, {}, {},
                      before.invocations};
    std::map<std::string, std::size_t> place_of;
    for (const Setting& setting : experiment.settings) {
        for (const std::uint32_t seed : experiment.seeds) {
            manifest.runs.push_back({run_id(setting, seed), seed, manifest.settings.size()});
            place_of[manifest.runs.back().id] = manifest.runs.size() - 1;
        }
        manifest.settings.push_back(setting.identity);
        manifest.goals.emplace_back();
        for (const Breed& breed : setting.breeds) manifest.goals.back().push_back(breed.goal);
    }

    const auto conflict = [&](const std::string& what) {
        refuse("{} holds other results: {}. They are left as they are; give a new folder with --out", folder, what);
    };
    for (const Manifest::RunEntry& run : before.runs) {
        const auto record = records.find(run.id);
        const std::size_t done =
            std::max<std::size_t>(run.generations, record == records.end() ? 0 : record->second.generations);
        if (done == 0) continue;
        if (before.numerics != numerics_version) {
            conflict(fmt::format("their numerics version is {}, and this release's is {}", before.numerics,
                                 numerics_version));
        }
        const auto place = place_of.find(run.id);
        if (place == place_of.end()) conflict(why_missing(before, run, experiment));
        Manifest::RunEntry& kept = manifest.runs[place->second];
        kept.generations = run.generations;
        const int wanted = experiment.settings[kept.setting].values.integer("evolution.generations");
        if (done > static_cast<std::size_t>(wanted)) {
            conflict(fmt::format("evolution.generations is {} here, and run {} has done {}", wanted, run.id, done));
        }
    }
    for (const auto& [id, record] : records) {
        if (!place_of.contains(id))
            conflict(fmt::format("its checkpoint has run {}, which this experiment does not", id));
    }
    return manifest;
}

}  // namespace shoal
