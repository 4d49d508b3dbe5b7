#include "sim/agent_table.hpp"

#include <algorithm>
#include <bit>
#include <climits>
#include <optional>

#include "core/csv.hpp"
#include "core/text.hpp"

namespace shoal {
namespace {

/// Species that have a field of the same name share its column.
std::vector<std::string> state_columns(const Model& model) {
    std::vector<std::string> columns;
    for (const Species& species : model.species) {
        for (const Word& word : words_of(species.state)) {
            if (std::ranges::count(columns, word.column) == 0) columns.push_back(word.column);
        }
    }
    return columns;
}

std::string cell_text(const Word& word, float value) {
    return word.is_integer ? std::to_string(std::bit_cast<std::int32_t>(value)) : real_text(value);
}

class StartReader {
public:
    StartReader(std::string_view bytes, const std::string& source, const Model& model)
        : csv_(bytes, source), model_(model) {
        if (!csv_.next()) refuse_at({source}, "the file is empty");
        std::vector<std::string> known = state_columns(model);
        known.insert(known.begin(), {"step", "species", "agent"});
        width_ = csv_.cells().size();
        std::string unknown;
        for (std::size_t n = 0; n < width_; ++n) {
            const std::string& name = csv_.cells()[n];
            if (std::ranges::none_of(known, [&](const std::string& own) { return same_ignoring_case(own, name); })) {
                if (unknown.empty()) unknown = name;  // R and pandas write their row numbers under no name
            } else if (!columns_.emplace(lower(name), n).second) {
                refuse_at(csv_.where(), "two columns are called {}", quote(name));
            }
        }
        // A column of the user's own is passed over only when it cannot have been meant for one that is missing.
        if (!unknown.empty() && columns_.size() < known.size()) {
            refuse_at(csv_.where(), "unknown column {}; the first row names the columns, and {}", quote(unknown),
                      suggest(unknown, known));
        }
        for (const Word& axis : words_of({model.species.front().state.front()})) require(axis.column);
        if (model.species.size() > 1) require("species");
        for (const Species& species : model.species) words_.push_back(words_of(species.state));
    }

    std::vector<std::vector<Start::Row>> read() {
        std::vector<std::vector<Start::Row>> rows(model_.species.size());
        std::optional<std::int64_t> earliest;
        while (csv_.next()) {
            if (csv_.cells().size() > width_) {
                refuse_at(csv_.where(), "{} cells under {} columns; if decimals have commas, write them with points",
                          csv_.cells().size(), width_);
            }
            const std::int64_t step = integer("step", 0);
            if (earliest && step > *earliest) continue;
            if (earliest != step) rows.assign(rows.size(), {});
            earliest = step;
            const std::size_t species = find_species();
            if (rows[species].size() == max_agents) refuse_at(csv_.where(), "more than {} agents", max_agents);
            rows[species].push_back(read_row(words_[species], std::ssize(rows[species])));
        }
        if (!earliest) refuse_at(csv_.where(), "there are no rows under the header");
        return rows;
    }

private:
    void require(const std::string& column) const {
        if (!columns_.contains(column)) refuse_at(csv_.where(), "the column '{}' is missing", column);
    }

    /// Between semicolons, a comma can only be a decimal one.
    [[nodiscard]] std::optional<std::string> cell(const std::string& column) const {
        const auto found = columns_.find(lower(column));
        if (found == columns_.end()) return std::nullopt;
        const std::string text = found->second < csv_.cells().size() ? csv_.cells()[found->second] : "";
        return csv_.separator() == ';' ? replace_all(text, ",", ".") : text;
    }

    [[nodiscard]] std::int64_t integer(const std::string& column, std::int64_t if_absent) const {
        const std::optional<std::string> text = cell(column);
        const std::int64_t value = text ? read_integer(*text, csv_.where(), column) : if_absent;
        if (value < INT_MIN || value > INT_MAX) refuse_at(csv_.where(), "{}: {} does not fit 32 bits", column, value);
        return value;
    }

    [[nodiscard]] std::size_t find_species() const {
        const std::string name = cell("species").value_or(model_.species.front().name);
        for (std::size_t n = 0; n < model_.species.size(); ++n) {
            if (same_ignoring_case(model_.species[n].name, name)) return n;
        }
        refuse_at(csv_.where(), "unknown species {}; {}", quote(name), suggest(name, names_of(model_.species)));
    }

    [[nodiscard]] Start::Row read_row(const std::vector<Word>& words, std::int64_t number) const {
        Start::Row row{csv_.where().line, integer("agent", number)};
        for (std::size_t word = 0; word < words.size(); ++word) {
            const std::string& column = words[word].column;
            const std::optional<std::string> text = cell(column);
            if (!text) continue;
            row.words.emplace_back(word, words[word].is_integer
                                             ? std::bit_cast<float>(static_cast<std::int32_t>(integer(column, 0)))
                                             : read_real(*text, csv_.where(), column));
        }
        return row;
    }

    CsvReader csv_;
    const Model& model_;
    std::size_t width_ = 0;
    std::map<std::string, std::size_t> columns_;  ///< by lower-case name
    std::vector<std::vector<Word>> words_;        ///< by species
};

}  // namespace

std::size_t world_state_address(const Model& model, const Layout& layout) {
    return static_cast<std::size_t>(layout.world_at + layout.world_words) - words_of(model.world_state).size();
}

std::string trajectory_header(const Model& model) {
    std::string text = "step,species,agent";
    for (const std::string& column : state_columns(model)) text += "," + column;
    return text + "\n";
}

std::string trajectory_rows(const Model& model, const Layout& layout, int step, std::span<const float> store) {
    const std::vector<std::string> columns = state_columns(model);
    std::string text;
    for (std::size_t species = 0; species < model.species.size(); ++species) {
        const std::vector<Word> words = words_of(model.species[species].state);
        std::vector<std::size_t> word_of;
        word_of.reserve(columns.size());
        for (const std::string& column : columns) {
            word_of.push_back(
                static_cast<std::size_t>(std::ranges::find(words, column, &Word::column) - words.begin()));
        }
        for (int agent = 0; agent < layout.species[species].count; ++agent) {
            text += fmt::format("{},{},{}", step, model.species[species].name, agent);
            for (const std::size_t word : word_of) {
                text += ',';
                if (word == words.size()) continue;
                const float value = store[agent_address(layout.species[species], word, agent)];
                text += cell_text(words[word], value);
            }
            text += '\n';
        }
    }
    return text;
}

std::string timeline_header(const Model& model) {
    std::string text;
    for (const Word& word : words_of(model.world_state)) text += "," + word.column;
    return text;
}

std::string timeline_cells(const Model& model, const Layout& layout, std::span<const float> store) {
    std::size_t at = world_state_address(model, layout);
    std::string text;
    for (const Word& word : words_of(model.world_state)) text += "," + cell_text(word, store[at++]);
    return text;
}

Start::Start(std::string_view bytes, const std::string& source, const Model& model)
    : source_(source), rows_(StartReader(bytes, source, model).read()) {}

void Start::check(const Scenario& scenario) const {
    const Model& model = *scenario.model;
    for (std::size_t species = 0; species < rows_.size(); ++species) {
        const std::string& name = model.species[species].name;
        const int count = scenario.counts[species];
        if (!rows_[species].empty() && std::ssize(rows_[species]) != count) {
            refuse_at({source_}, "it has {} of {}, and the experiment has {}", rows_[species].size(), name, count);
        }
        std::vector<bool> given(static_cast<std::size_t>(count));
        for (const Row& row : rows_[species]) {
            const Location where{source_, row.line};
            if (row.agent < 0 || row.agent >= count) {
                refuse_at(where, "agent: {} is out of range; they are numbered from 0 to {}", row.agent, count - 1);
            }
            if (given[static_cast<std::size_t>(row.agent)]) refuse_at(where, "{} {} is given twice", name, row.agent);
            given[static_cast<std::size_t>(row.agent)] = true;
            for (std::size_t axis = 0; axis < scenario.size.size(); ++axis) {
                const float value = row.words[axis].second;
                if (value >= 0 && value <= scenario.size[axis]) continue;
                refuse_at(where, "{}: {} is outside the space, which goes from 0 to {}", "xyz"[axis], value,
                          scenario.size[axis]);
            }
        }
    }
}

void Start::apply(const Layout& layout, std::span<float> store) const {
    for (std::size_t species = 0; species < rows_.size(); ++species) {
        for (const Row& row : rows_[species]) {
            for (const auto& [word, value] : row.words)
                store[agent_address(layout.species[species], word, row.agent)] = value;
        }
    }
}

}  // namespace shoal
