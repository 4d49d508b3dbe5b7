#include "study/tables.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "core/csv.hpp"
#include "core/files.hpp"
#include "core/text.hpp"

namespace shoal {
namespace {

std::string swept_value(const Setting& setting, const std::string& key) {
    const auto value = setting.values.values.find(key);
    return value == setting.values.values.end() ? "" : value_text(value->second);
}

/// The rows of one table for one species of one run, each after `leading`.
using Rows = std::function<std::string(const Run& run, const Lineage& lineage, const std::string& leading)>;

std::string generation_rows(const Run& /*run*/, const Lineage& lineage, const std::string& leading) {
    std::string text;
    for (std::size_t number = 0; number < lineage.generations(); ++number) {
        const std::span<const float> row = lineage.generation(number);
        text += fmt::format("{},{}{},{:.0f}{}\n", leading, number, number_cells(row.first(column::invalid)),
                            row[column::invalid], number_cells(row.subspan(column::metrics)));
    }
    return text;
}

std::string run_row(const Run& run, const Lineage& lineage, const std::string& leading) {
    if (run.stage() != Run::Stage::finished) {
        return fmt::format("{}{},{},{}\n", leading, std::string(lineage.test_scores().columns, ','), run.generations(),
                           run.has_work() ? "unfinished" : "failed");
    }
    return fmt::format("{},{}{},{},{}\n", leading, real_text(lineage.heldout()),
                       number_cells(lineage.test_scores().of(0).subspan(1)), run.generations(), run.ended_by());
}

std::string pareto_rows(const Run& run, const Lineage& lineage, const std::string& leading) {
    const Breed& breed = lineage.breed();
    if (run.stage() != Run::Stage::finished || breed.goal.objectives.size() < 2) return "";
    const Scores& scores = lineage.test_scores();
    const std::size_t members = scores.values.size() / scores.columns - 1;
    std::vector<std::vector<float>> objectives(members);
    std::vector<std::span<const float>> points;
    std::vector<std::size_t> valid;
    for (std::size_t member = 0; member < members; ++member) {
        for (const std::size_t column : breed.columns) objectives[member].push_back(scores.of(1 + member)[column]);
        if (!std::ranges::all_of(objectives[member], [](float value) { return std::isfinite(value); })) continue;
        points.emplace_back(objectives[member]);
        valid.push_back(member);
    }
    std::vector<int> dominated(members, 1);
    std::vector<std::vector<std::size_t>> fronts = pareto_fronts(points, breed.problem.maximise);
    fronts.resize(1);
    for (const std::size_t point : fronts.front()) dominated[valid[point]] = 0;
    std::string text;
    for (std::size_t member = 0; member < members; ++member) {
        text += fmt::format("{},{},{}{}\n", leading, member, dominated[member], number_cells(scores.of(1 + member)));
    }
    return text;
}

/// `sides` are the descriptors that any setting has.
std::string elite_rows(const Lineage& lineage, const std::string& leading, const std::set<std::string>& sides) {
    const std::vector<Goal::Side>& own = lineage.breed().goal.descriptors;
    const Elites archive = own.empty() ? Elites{} : lineage.archive();
    std::string text;
    for (std::size_t member = 0; member < archive.size(); ++member) {
        std::map<std::string, std::string> cells;
        std::size_t cell = archive[member].cell;
        for (auto side = own.rbegin(); side != own.rend(); cell /= (side++)->cells) {
            cells[side->name] = std::to_string(cell % side->cells);
        }
        text += fmt::format("{},{}", leading, member);
        for (const std::string& side : sides) text += "," + cells[side];
        text += number_cells(lineage.test_scores().of(1 + member)) + "\n";
    }
    return text;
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

std::string run_label(const Experiment& experiment, const Setting& setting, std::uint32_t seed) {
    const std::string label = setting_label(experiment, setting);
    return fmt::format("seed {}{}{}", seed, label.empty() ? "" : ", ", label);
}

std::string failure_text(const Experiment& experiment, const Run& run) {
    return fmt::format("run {} ({}) failed: every fitness {} is NaN or infinite", run.id(),
                       run_label(experiment, run.setting(), run.seed()),
                       run.lineages().front().is_validated() ? "in validation"
                                                             : fmt::format("in generation {}", run.generations() - 1));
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

std::vector<ResultsTable> tables_of(const Experiment& experiment) {
    const std::string metrics = metric_header(*experiment.model);
    const auto table = [&](const char* name, const std::string& columns, const Rows& rows) {
        return ResultsTable{name, fmt::format("run,seed{},species,{}\n", sweep_header(experiment), columns),
                            [&experiment, rows](const Run& run) {
                                std::string text;
                                const std::string cells = sweep_cells(experiment, run.setting());
                                for (const Lineage& lineage : run.lineages()) {
                                    text +=
                                        rows(run, lineage,
                                             fmt::format("{},{}{},{}", run.id(), run.seed(), cells, lineage.species()));
                                }
                                return text;
                            }};
    };
    std::vector<ResultsTable> tables = {
        table("generations.csv", "generation,best,mean,median,invalid" + metrics, generation_rows),
        table("runs.csv", "heldout" + metrics + ",generations,status", run_row)};
    bool has_fronts = false;
    std::set<std::string> sides;
    for (const Setting& setting : experiment.settings) {
        for (const Breed& breed : setting.breeds) {
            has_fronts |= breed.goal.objectives.size() > 1;
            for (const Goal::Side& side : breed.goal.descriptors) sides.insert(side.name);
        }
    }
    if (has_fronts) tables.push_back(table("pareto.csv", "member,dominated,fitness" + metrics, pareto_rows));
    if (sides.empty()) return tables;
    tables.push_back(table("elites.csv", fmt::format("member,cell_{},fitness{}", fmt::join(sides, ",cell_"), metrics),
                           [sides](const Run& run, const Lineage& lineage, const std::string& leading) {
                               return run.stage() == Run::Stage::finished ? elite_rows(lineage, leading, sides) : "";
                           }));
    return tables;
}

void write_tables(const fs::path& folder, const Experiment& experiment, const Runs& runs) {
    for (const ResultsTable& table : tables_of(experiment)) {
        AtomicFile file(folder / table.name);
        file.write(table.header);
        for (const auto& run : runs) file.write(table.rows(*run));
        file.commit();
    }
}

}  // namespace shoal
