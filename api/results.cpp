#include "shoal/results.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "core/text.hpp"
#include "sim/genome_file.hpp"
#include "study/saved/saved_run.hpp"
#include "study/saved/table.hpp"

namespace shoal::api {
namespace {

bool is_one_of(std::string_view name, std::initializer_list<std::string_view> names) {
    return std::ranges::find(names, name) != names.end();
}

/// A label, less any apostrophe that `csv_label` has put before it.
std::string_view unguarded(std::string_view cell) {
    if (!cell.starts_with('\'')) return cell;
    const std::string_view label = cell.substr(1);
    return std::ranges::count(csv_label(label), '\'') > std::ranges::count(label, '\'') ? label : cell;
}

/// A column's type follows from its name, except for a swept key's, which follows from its values.
class ColumnReader {
public:
    explicit ColumnReader(const std::string& name)
        : name_(name),
          is_swept_(name.find('.') != std::string::npos),
          is_text_(is_one_of(name, {"run", "case", "species", "status"})),
          is_whole_(is_swept_ || name.starts_with("cell_") ||
                    is_one_of(name, {"seed", "generation", "generations", "invalid", "member", "dominated"})) {}

    void read(const TableReader& table, std::size_t column) {
        const std::string_view text = table.text(column);
        if (is_text_ || is_swept_) texts_.emplace_back(unguarded(text));
        if (is_swept_ && !text.empty() && !table.parse(column)) is_text_ = true;
        if (is_text_) return;
        const double number = numbers_.emplace_back(text.empty() ? NAN : table.number(column));
        is_whole_ = is_whole_ && number == std::floor(number) && std::abs(number) < 0x1p53;
    }

    Column finish() {
        if (is_text_) return {name_, std::move(texts_)};
        if (!is_whole_) return {name_, std::move(numbers_)};
        return {name_, std::vector<std::int64_t>(numbers_.begin(), numbers_.end())};
    }

private:
    std::string name_;
    bool is_swept_;
    bool is_text_;
    bool is_whole_;
    std::vector<std::string> texts_;
    std::vector<double> numbers_;
};

}  // namespace

Results Results::load(const fs::path& folder) {
    const SavedStudy study = open_study(folder);
    Results results{fs::absolute(folder), study.manifest.complete, {}};
    for (const SavedRun& run : saved_runs(study)) {
        if (!run.first().has_finished()) continue;
        const auto setting = static_cast<std::size_t>(run.setting - study.experiment.settings.data());
        for (std::size_t n = 0; n < run.outcomes.size(); ++n) {
            const Breed& breed = run.setting->breeds[n];
            const std::string file = run.champion_file(folder, n).string();
            results.champions.push_back({run.first().run, run.first().seed, setting, breed.goal.species,
                                         breed.maximises() ? Aim::maximise : Aim::minimise,
                                         static_cast<float>(run.outcomes[n].scores.front()),
                                         parse_genome(read_file(file, max_genome_file_bytes), file)});
        }
    }
    return results;
}

const Champion& Results::best(std::string_view species) const {
    if (champions.empty()) refuse("{}: no run has finished, so there is no champion", folder.string());
    std::vector<const Champion*> rivals;
    std::vector<float> scores;
    std::set<std::string> names;
    for (const Champion& champion : champions) {
        names.insert(champion.species);
        if (!species.empty() && !same_ignoring_case(species, champion.species)) continue;
        rivals.push_back(&champion);
        scores.push_back(champion.heldout);
    }
    if (species.empty() && names.size() > 1) refuse("say whose champion is wanted: {}", fmt::join(names, " or "));
    if (rivals.empty())
        refuse("{} has no champion; {}", quote(species), suggest(species, {names.begin(), names.end()}));
    const Aim aim = rivals.front()->aim;
    if (std::ranges::any_of(rivals, [&](const Champion* rival) { return rival->aim != aim; })) {
        refuse("some of the champions maximise and some minimise, so none is the best");
    }
    return *rivals[Ranking(scores, aim == Aim::maximise).order.front()];
}

Table Results::table(std::string_view name) const {
    const std::vector<std::string> known = {"generations", "runs", "pareto", "elites"};
    if (std::ranges::count(known, name) == 0) refuse("unknown table {}; {}", quote(name), suggest(name, known));
    const fs::path file = folder / fmt::format("{}.csv", name);
    if (is_one_of(name, {"pareto", "elites"}) && !fs::exists(file)) return {};
    TableReader reader(file);
    std::vector<ColumnReader> columns(reader.header().begin(), reader.header().end());
    while (reader.next()) {
        for (std::size_t n = 0; n < columns.size(); ++n) columns[n].read(reader, n);
    }
    Table table;
    for (ColumnReader& column : columns) table.push_back(column.finish());
    return table;
}

}  // namespace shoal::api
