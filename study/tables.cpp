#include "study/tables.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "core/csv.hpp"
#include "core/files.hpp"
#include "core/text.hpp"
#include "study/parallel.hpp"

namespace shoal {
namespace {

constexpr std::size_t genes_to_a_line = 8;

std::string swept_value(const Setting& setting, const std::string& key) {
    const auto value = setting.values.values.find(key);
    return value == setting.values.values.end() ? "" : value_text(value->second);
}

std::string leading_cells(const Experiment& experiment, const Run& run) {
    return fmt::format("{},{}{},{}", run.id(), run.seed(), sweep_cells(experiment, run.setting()), run.species());
}

void write_generations(const fs::path& path, const Experiment& experiment, const Runs& runs) {
    AtomicFile file(path);
    file.write(fmt::format("run,seed{},species,generation,best,mean,median,invalid{}\n", sweep_header(experiment),
                           metric_header(*experiment.model)));
    for (const auto& run : runs) {
        const std::string leading = leading_cells(experiment, *run);
        for (std::size_t number = 0; number < run->generations(); ++number) {
            const std::span<const float> row = run->generation(number);
            file.write(fmt::format("{},{}{},{:.0f}{}\n", leading, number, number_cells(row.first(column::invalid)),
                                   row[column::invalid], number_cells(row.subspan(column::metrics))));
        }
    }
    file.commit();
}

void write_runs(const fs::path& path, const Experiment& experiment, const Runs& runs) {
    const Model& model = *experiment.model;
    std::string text = fmt::format("run,seed{},species,heldout{},generations,status\n", sweep_header(experiment),
                                   metric_header(model));
    for (const auto& run : runs) {
        const bool finished = run->stage() == Run::Stage::finished;
        const std::string_view otherwise = run->has_work() ? "unfinished" : "failed";
        text += fmt::format("{}{},{},{}\n", leading_cells(experiment, *run),
                            finished ? "," + real_text(run->heldout()) + number_cells(run->heldout_metrics())
                                     : std::string(1 + model.metrics.size(), ','),
                            run->generations(), finished ? run->ended_by() : otherwise);
    }
    write_file(path, text);
}

std::string json_number(float value) {
    return std::isfinite(value) ? real_text(value) : "null";
}

std::string champion_text(const Run& run) {
    std::vector<std::string> settings;
    for (const auto& [key, value] : run.setting().values.values) {
        if (!key.starts_with("params.") && !key.starts_with("controllers.")) continue;
        const bool is_text = std::holds_alternative<std::string>(value);
        settings.push_back(
            fmt::format("\"{}\": {}", key, is_text ? yaml::quoted(value_text(value)) : value_text(value)));
    }
    std::vector<std::string> names = run.setting().scenario.controllers[run.setting().species()]->gene_names();
    std::ranges::transform(names, names.begin(), yaml::quoted);
    const std::string gene_names =
        names.empty() ? "" : fmt::format("\"gene_names\": [{}],\n  ", fmt::join(names, ", "));
    std::string genes;
    std::size_t written = 0;
    for (const float gene : run.champion()) {
        genes += written == 0 ? "" : ",";
        genes += (written++ % genes_to_a_line == 0 ? "\n    " : " ") + json_number(gene);
    }
    return fmt::format(R"({{
  "run": "{}",
  "seed": {},
  "species": "{}",
  "generations": {},
  "validation": {},
  "heldout": {},
  "settings": {{
    {}
  }},
  {}"genes": [{}
  ]
}}
)",
                       run.id(), run.seed(), run.species(), run.generations(), json_number(run.validation()),
                       json_number(run.heldout()), fmt::join(settings, ",\n    "), gene_names, genes);
}

void write_champions(const fs::path& folder, const Runs& runs) {
    fs::create_directories(folder);
    // From many threads, so that the file system can gather their syncs.
    parallel_for(runs.size(), [&](std::size_t n) {
        const Run& run = *runs[n];
        const fs::path file = folder / fmt::format("{}-{}.json", run.id(), run.species());
        if (run.stage() == Run::Stage::failed) fs::remove(file);  // it may have had one at fewer generations
        if (run.stage() == Run::Stage::finished) update_file(file, champion_text(run));
    });
}

}  // namespace

std::string sweep_header(const Experiment& experiment) {
    std::string text = experiment.has_named_cases ? ",case" : "";
    for (const std::string& key : experiment.swept) text += "," + key;
    return text;
}

std::string sweep_cells(const Experiment& experiment, const Setting& setting) {
    std::string text = experiment.has_named_cases ? "," + csv_label(setting.name) : "";
    for (const std::string& key : experiment.swept) text += "," + csv_label(swept_value(setting, key));
    return text;
}

std::string setting_label(const Experiment& experiment, const Setting& setting) {
    if (experiment.has_named_cases) return setting.name;
    std::vector<std::string> parts;
    for (const std::string& key : experiment.swept) {
        if (setting.values.values.contains(key)) parts.push_back(key + "=" + swept_value(setting, key));
    }
    return fmt::format("{}", fmt::join(parts, " "));
}

std::string metric_header(const Model& model) {
    std::string text;
    for (const std::string& metric : model.metrics) text += "," + metric;
    return text;
}

std::string number_cells(std::span<const float> values) {
    std::string text;
    for (const float value : values) text.append(",").append(real_text(value));
    return text;
}

void write_tables(const fs::path& folder, const Experiment& experiment, const Runs& runs) {
    write_champions(folder / "champions", runs);
    write_generations(folder / "generations.csv", experiment, runs);
    write_runs(folder / "runs.csv", experiment, runs);
}

}  // namespace shoal
