#include "study/champions.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "core/parallel.hpp"
#include "core/text.hpp"

namespace shoal {
namespace {

constexpr std::size_t reals_to_a_line = 8;
constexpr std::size_t bytes_to_a_line = 24;

std::string json_number(float value) {
    return std::isfinite(value) ? real_text(value) : "null";
}

/// `line_start` goes before the first gene of each line.
std::string genes_text(const Genome& genome, std::string_view line_start) {
    const std::size_t to_a_line = genome.reals.empty() ? bytes_to_a_line : reals_to_a_line;
    std::string text;
    for (std::size_t n = 0; n < genome.reals.size() + genome.bytes.size(); ++n) {
        text.append(n == 0 ? "" : ",").append(n % to_a_line == 0 ? line_start : " ");
        text += genome.reals.empty() ? std::to_string(genome.bytes[n]) : json_number(genome.reals[n]);
    }
    return text;
}

std::string champion_text(const Run& run, const Lineage& lineage, const Controller& controller) {
    std::vector<std::string> settings;
    for (const auto& [key, value] : run.setting().values.values) {
        const bool is_of_controller = key.starts_with("controllers.") && std::ranges::count(key, '.') == 2;
        if ((!key.starts_with("params.") && !is_of_controller) || std::holds_alternative<Off>(value)) continue;
        const bool is_text = std::holds_alternative<std::string>(value);
        settings.push_back(
            fmt::format("\"{}\": {}", key, is_text ? yaml::quoted(value_text(value)) : value_text(value)));
    }
    std::vector<std::string> names = controller.gene_names();
    std::ranges::transform(names, names.begin(), yaml::quoted);
    const std::string gene_names =
        names.empty() ? "" : fmt::format("\"gene_names\": [{}],\n  ", fmt::join(names, ", "));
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
                       run.id(), run.seed(), lineage.species(), run.generations(), json_number(lineage.validation()),
                       json_number(lineage.heldout()), fmt::join(settings, ",\n    "), gene_names,
                       genes_text(lineage.champion(), "\n    "));
}

std::string archive_text(const Elites& archive) {
    std::string text;
    for (std::size_t member = 0; member < archive.size(); ++member) {
        text += fmt::format("{{\"member\": {}, \"genes\": [{} ]}}\n", member, genes_text(archive[member].genome, " "));
    }
    return text;
}

struct Paths {
    Paths(const Run& run, const Lineage& lineage)
        : champion(fmt::format("champions/{}-{}.json", run.id(), lineage.species())),
          rules(fmt::format("champions/{}-{}.txt", run.id(), lineage.species())),
          archive(fmt::format("archives/{}-{}.jsonl", run.id(), lineage.species())) {}

    std::string champion;
    std::string rules;
    std::string archive;
};

}  // namespace

std::map<std::string, std::string> genome_files(const Run& run, const Lineage& lineage) {
    const Controller& controller = *run.setting().scenario.controllers[lineage.breed().species];
    const Paths paths(run, lineage);
    std::map<std::string, std::string> files = {{paths.champion, champion_text(run, lineage, controller)}};
    if (const std::vector<std::string> rules = controller.explain(lineage.champion()); !rules.empty()) {
        files[paths.rules] = fmt::format("{}\n", fmt::join(rules, "\n"));
    }
    if (const Elites archive = lineage.archive(); !archive.empty()) files[paths.archive] = archive_text(archive);
    return files;
}

void write_genomes(const fs::path& folder, const Runs& runs) {
    fs::create_directories(folder / "champions");
    // From many threads, so that the file system can gather their syncs.
    parallel_for(runs.size(), [&](std::size_t n) {
        const Run& run = *runs[n];
        for (const Lineage& lineage : run.lineages()) {
            if (run.stage() == Run::Stage::failed) {  // it may have had these at fewer generations
                const Paths paths(run, lineage);
                for (const std::string& path : {paths.champion, paths.rules, paths.archive}) fs::remove(folder / path);
            }
            if (run.stage() != Run::Stage::finished) continue;
            for (const auto& [path, text] : genome_files(run, lineage)) {
                fs::create_directories((folder / path).parent_path());
                update_file(folder / path, text);
            }
        }
    });
}

}  // namespace shoal
