#include "study/report/report.hpp"

#include <algorithm>

#include "study/pages/page.hpp"
#include "study/replay/showcase.hpp"
#include "study/report/summary.hpp"
#include "study/tables.hpp"

namespace shoal {
namespace {

/// All that decides its results, and whatever is swept.
std::map<std::string, std::string> values_of(const Experiment& experiment, const Setting& setting) {
    std::map<std::string, std::string> values = setting.identity;
    for (const auto& [key, value] : setting.values.values) {
        if (key == "evolution.generations" || std::ranges::count(experiment.swept, key) > 0)
            values[key] = value_text(value);
    }
    return values;
}

/// Each setting has the values that not all share.
void add_settings(const Experiment& experiment, Json& json) {
    auto shared = values_of(experiment, experiment.settings.front());
    for (const Setting& setting : experiment.settings) {
        const auto own = values_of(experiment, setting);
        std::erase_if(shared,
                      [&](const auto& one) { return !own.contains(one.first) || own.at(one.first) != one.second; });
    }
    json["shared"] = shared;
    for (const Setting& setting : experiment.settings) {
        auto own = values_of(experiment, setting);
        std::erase_if(own, [&](const auto& one) { return shared.contains(one.first); });
        json["settings"].push_back({{"name", setting.name}, {"values", own}});
    }
}

Json study_json(const SavedStudy& study) {
    const Experiment& experiment = study.experiment;
    const Model& model = *experiment.model;
    Json json = {{"title", fs::canonical(study.folder).filename().string()},
                 {"version", SHOAL_VERSION},
                 {"numerics", study.manifest.numerics},
                 {"model", study.manifest.model_name},
                 {"model_hash", model.hash},
                 {"description", model.description},
                 {"help", model.metric_help},
                 {"experiment", experiment_text(experiment)},
                 {"seeds", experiment.seeds},
                 {"keys", experiment.swept},
                 {"has_cases", experiment.has_named_cases},
                 {"invocations", Json::array()}};
    for (const Invocation& work : study.manifest.invocations) {
        json["invocations"].push_back(
            {{"device", work.device_name}, {"exact", work.exact}, {"agent_steps", work.agent_steps}});
    }
    add_settings(experiment, json);
    return json;
}

fs::path write_from(const SavedStudy& study, const fs::path& tables) {
    const std::vector<Group> groups = read_results(study, tables);
    Json json = study_json(study);
    json["panels"] = summarise(groups, study.experiment.model->metrics);
    json["episodes"] = Json::array();
    for (const Showing& showing : read_showcase(study.folder)) {
        for (const Group& group : groups) {
            const auto outcome = std::ranges::find(group.outcomes, showing.run, &Outcome::run);
            if (outcome == group.outcomes.end() || outcome->generations != showing.generations) continue;
            json["episodes"].push_back(
                {{"setting", group.setting}, {"run", showing.run}, {"early", showing.early}, {"final", showing.final}});
            break;
        }
    }
    fs::path path = study.folder / "report.html";
    update_file(path, report_page(json_text(json)));
    return path;
}

}  // namespace

fs::path write_report(const SavedStudy& study) {
    return write_from(study, study.folder);
}

fs::path write_latest_report(const SavedStudy& study, std::vector<std::string>& notes) {
    const Runs runs = study.manifest.complete ? Runs{} : restore_runs(study, notes);
    if (!std::ranges::equal(runs, study.manifest.runs, std::greater_equal{}, &Run::generations,
                            &Manifest::RunEntry::generations)) {
        return write_report(study);
    }
    const TemporaryFolder tables;
    write_tables(tables.path(), study.experiment, runs);
    return write_from(study, tables.path());
}

}  // namespace shoal
