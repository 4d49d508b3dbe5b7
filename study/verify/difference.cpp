#include "study/verify/difference.hpp"

#include <cmath>
#include <nlohmann/json.hpp>
#include <set>

#include "core/files.hpp"
#include "core/text.hpp"
#include "study/champions.hpp"
#include "study/saved/table.hpp"
#include "study/tables.hpp"

namespace shoal {
namespace {

using Json = nlohmann::json;

struct Expectation {
    fs::path folder;  ///< of the tables as they should be
    std::string source;
    std::set<std::string, std::less<>> passed_over;  ///< the study's other runs
};

/// Such as "run r1f0c5a9be4d2, species bird, generation 7".
std::string row_name(const TableReader& table) {
    std::string name;
    for (const char* key : {"run", "species", "generation", "member"}) {
        if (const auto column = table.find(key))
            name += fmt::format("{}{} {}", name.empty() ? "" : ", ", key, table.text(*column));
    }
    return name;
}

/// Numbers are compared as doubles, since a float's last digit can change and still give that float.
bool same_cell(const TableReader& a, std::size_t in_a, const TableReader& b, std::size_t in_b) {
    if (a.text(in_a) == b.text(in_b)) return true;
    const std::optional<double> x = a.parse(in_a);
    const std::optional<double> y = b.parse(in_b);
    return x && y && (*x == *y || (std::isnan(*x) && std::isnan(*y)));
}

void compare_table(const fs::path& file, const Expectation& expected) {
    TableReader wanted(expected.folder / file.filename());
    TableReader found(file);
    const std::vector<std::size_t> columns = found.columns(wanted.header());
    const std::size_t run = found.column("run");
    while (found.next()) {
        if (expected.passed_over.contains(found.text(run))) continue;
        const std::string where = fmt::format("{}:{}", file.string(), found.where().line);
        if (!wanted.next()) differ("{}: {} gives no row for {}", where, expected.source, row_name(found));
        for (std::size_t n = 0; n < columns.size(); ++n) {
            if (same_cell(found, columns[n], wanted, n)) continue;
            differ("{}: {} is {}, and {} gives {} ({})", where, wanted.header()[n], quote(found.text(columns[n])),
                   expected.source, quote(wanted.text(n)), row_name(wanted));
        }
    }
    if (wanted.next()) differ("{}: it ends before the row for {}", file.string(), row_name(wanted));
}

Json parse_object(std::string_view text, const Location& where) {
    Json json = Json::parse(text, nullptr, false);
    if (!json.is_object()) refuse_at(where, "damaged: this is not the JSON of a genome");
    return json;
}

/// It goes only as deep as what is wanted, however deep the file is.
void compare_json(const Json& found, const Json& wanted, const std::string& path, const std::string& source) {
    if (wanted.is_primitive() || found.type() != wanted.type()) {
        if (found == wanted) return;
        const auto text = [](const Json& json) {
            return json.is_primitive() ? json.dump() : "an " + std::string(json.type_name());
        };
        differ("{} is {:.60}, and {} gives {}", path, text(found), source, text(wanted));
    }
    if (wanted.is_object()) {
        for (const auto& [key, value] : wanted.items()) {
            const std::string inner = fmt::format("{} {}", path, key);
            if (!found.contains(key)) differ("{} is missing", inner);
            compare_json(found[key], value, inner, source);
        }
        return;
    }
    if (found.size() != wanted.size())
        differ("{} has {} values, and {} gives {}", path, found.size(), source, wanted.size());
    for (std::size_t n = 0; n < wanted.size(); ++n) {
        if (found[n] != wanted[n]) compare_json(found[n], wanted[n], fmt::format("{}[{}]", path, n), source);
    }
}

/// A champion is one JSON object, an archive has one on each line, and a champion's rules are plain text.
void compare_genomes(const fs::path& file, const std::string& wanted, const std::string& source) {
    const std::string found = clean_text(read_file(file), file.string());
    if (found == wanted) return;
    if (file.extension() == ".json") {
        return compare_json(parse_object(found, {file.string()}), Json::parse(wanted), file.string() + ":", source);
    }
    const std::vector<std::string_view> lines = split(trim(found), '\n');
    const std::vector<std::string_view> wanted_lines = split(trim(wanted), '\n');
    if (lines.size() != wanted_lines.size()) {
        differ("{}: it has {} lines, and {} gives {}", file.string(), lines.size(), source, wanted_lines.size());
    }
    for (std::size_t n = 0; n < lines.size(); ++n) {
        if (trim(lines[n]) == trim(wanted_lines[n])) continue;
        const std::string where = fmt::format("{}:{}", file.string(), n + 1);
        if (file.extension() != ".jsonl") differ("{}: {} gives {}", where, source, quote(wanted_lines[n]));
        compare_json(parse_object(lines[n], {where}), Json::parse(wanted_lines[n]), where + ":", source);
    }
}

}  // namespace

/// The history comes first, so that the first difference is the nearest to its cause.
void compare_files(const SavedStudy& study, const Runs& runs, const std::string& source) {
    const TemporaryFolder tables;
    write_tables(tables.path(), study.experiment, runs);
    Expectation expected{tables.path(), source, {}};
    for (const Manifest::RunEntry& entry : study.manifest.runs) expected.passed_over.insert(entry.id);
    for (const auto& run : runs) expected.passed_over.erase(run->id());
    for (const ResultsTable& table : tables_of(study.experiment)) compare_table(study.folder / table.name, expected);
    for (const auto& run : runs) {
        if (run->stage() != Run::Stage::finished) continue;
        for (const Lineage& lineage : run->lineages()) {
            for (const auto& [path, text] : genome_files(*run, lineage))
                compare_genomes(study.folder / path, text, source);
        }
    }
}

}  // namespace shoal
