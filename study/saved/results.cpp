#include "study/saved/results.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "study/saved/table.hpp"

namespace shoal {
namespace {

class ResultsReader {
public:
    ResultsReader(const SavedStudy& study, fs::path tables)
        : study_(study), tables_(std::move(tables)), metrics_(study.experiment.model->metrics) {
        auto entry = study.manifest.runs.begin();
        for (std::size_t setting = 0; setting < study.experiment.settings.size(); ++setting) {
            for (const Breed& breed : study.experiment.settings[setting].breeds) {
                Group& group = groups_.emplace_back(Group{setting, breed.goal});
                for (const std::uint32_t seed : study.experiment.seeds) {
                    const std::string& id = entry[std::ssize(group.outcomes)].id;
                    places_[id + "," + lower(breed.goal.species)] = {groups_.size() - 1, group.outcomes.size()};
                    group.outcomes.push_back({id, seed});
                }
            }
            entry += std::ssize(study.experiment.seeds);
        }
    }

    std::vector<Group> read(bool wants_all) {
        // Tables are written when a command leaves, so a study that was killed may have none, or older ones.
        const bool has_tables = study_.manifest.complete || fs::exists(tables_ / "runs.csv");
        if (has_tables) read_runs();
        if (!study_.manifest.complete) mark_unfinished();
        refuse_short("runs.csv", [](const Group& /*group*/, const Outcome& one) { return one.status.empty(); });
        if (has_tables && wants_all) {
            read_generations();
            read_members("pareto.csv", &Outcome::front, [](const Goal& goal) { return goal.objectives.size() > 1; });
            read_members("elites.csv", &Outcome::elites, [](const Goal& goal) { return !goal.descriptors.empty(); });
        }
        return std::move(groups_);
    }

private:
    /// Calls `read` for each row, in whatever order they come, with the group and the outcome that it belongs to.
    template <class Read>
    void for_each_row(TableReader& table, const Read& read) {
        const std::size_t run = table.column("run");
        const std::size_t species = table.column("species");
        std::string key;
        auto place = places_.end();
        while (table.next()) {
            key.assign(table.text(run)).append(",").append(table.text(species));
            if (place == places_.end() || place->first != key) place = places_.find(lower(key));
            if (place == places_.end()) {
                refuse_at(table.where(), "the experiment has no run {} with the species {}", quote(table.text(run)),
                          quote(table.text(species)));
            }
            Group& group = groups_[place->second.first];
            read(group, group.outcomes[place->second.second]);
        }
    }

    template <class IsShort>
    void refuse_short(const char* file, const IsShort& is_short) const {
        for (const Group& group : groups_) {
            const auto outcome =
                std::ranges::find_if(group.outcomes, [&](const Outcome& one) { return is_short(group, one); });
            if (outcome == group.outcomes.end()) continue;
            refuse_at({(tables_ / file).string()}, "cut short: it lacks rows of run {} ({})", outcome->run,
                      group.goal.species);
        }
    }

    [[nodiscard]] std::vector<std::size_t> with_metrics(const TableReader& table,
                                                        std::vector<std::string> names) const {
        names.insert(names.end(), metrics_.begin(), metrics_.end());
        return table.columns(names);
    }

    void read_runs() {
        TableReader table(tables_ / "runs.csv");
        const std::vector<std::size_t> scores = with_metrics(table, {"heldout"});
        const std::size_t generations = table.column("generations");
        const std::size_t status = table.column("status");
        for_each_row(table, [&](const Group& group, Outcome& outcome) {
            if (!outcome.status.empty()) refuse_at(table.where(), "run {} has two rows", outcome.run);
            outcome.status = lower(table.text(status));
            const std::vector<std::string> known = {"generations", "target", "patience", "unfinished", "failed"};
            if (std::ranges::count(known, outcome.status) == 0) {
                refuse_at(table.where(), "unknown status {}; {}", quote(outcome.status),
                          suggest(outcome.status, known));
            }
            outcome.generations = table.index(generations, most_generations(group) + 1);
            if (!outcome.has_finished()) return;
            for (const std::size_t column : scores) outcome.scores.push_back(table.number(column));
        });
    }

    [[nodiscard]] std::size_t most_generations(const Group& group) const {
        return study_.experiment.settings[group.setting].values.count("evolution.generations");
    }

    /// The runs that have been added since the tables were written, or given more generations.
    void mark_unfinished() {
        for (Group& group : groups_) {
            for (Outcome& outcome : group.outcomes) {
                const bool goes_on = outcome.status == "generations" && outcome.generations < most_generations(group);
                if (!outcome.status.empty() && !goes_on) continue;
                outcome.status = "unfinished";
                outcome.scores.clear();
            }
        }
    }

    void read_generations() {
        TableReader table(tables_ / "generations.csv");
        const std::vector<std::size_t> columns = with_metrics(table, {"best", "mean", "median"});
        const std::size_t generation = table.column("generation");
        std::map<const Outcome*, std::vector<bool>> seen;
        for_each_row(table, [&](const Group& /*group*/, Outcome& outcome) {
            const std::size_t number = table.index(generation, outcome.generations);
            std::vector<bool>& rows = seen.try_emplace(&outcome, outcome.generations).first->second;
            if (rows[number]) refuse_at(table.where(), "run {} has generation {} twice", outcome.run, number);
            rows[number] = true;
            outcome.history.resize(outcome.generations * columns.size());
            std::size_t at = number * columns.size();
            for (const std::size_t column : columns) outcome.history[at++] = static_cast<float>(table.number(column));
        });
        refuse_short("generations.csv", [&](const Group& /*group*/, const Outcome& one) {
            return static_cast<std::size_t>(std::ranges::count(seen[&one], true)) < one.generations;
        });
    }

    void read_members(const char* file, std::vector<Member> Outcome::*members, bool (*keeps)(const Goal&)) {
        const auto is_short = [&](const Group& group, const Outcome& one) {
            return keeps(group.goal) && one.has_finished() && (one.*members).empty();
        };
        const auto needs_file = [&](const Group& group) {
            return keeps(group.goal) && std::ranges::any_of(group.outcomes, &Outcome::has_finished);
        };
        if (std::ranges::none_of(groups_, needs_file)) return;
        TableReader table(tables_ / file);
        for_each_row(table, [&](const Group& group, Outcome& outcome) {
            if (!outcome.has_finished()) return;
            Member& member = (outcome.*members).emplace_back();
            for (const Objective& objective : group.goal.objectives) {
                member.objectives.push_back(table.number(table.column(objective.name)));
            }
            for (const auto& descriptor : group.goal.descriptors) {
                member.cell.push_back(table.index(table.column("cell_" + descriptor.name), descriptor.cells));
            }
            if (members == &Outcome::front) member.is_dominated = table.index(table.column("dominated"), 2) == 1;
        });
        refuse_short(file, is_short);
    }

    const SavedStudy& study_;
    fs::path tables_;
    const std::vector<std::string>& metrics_;
    std::vector<Group> groups_;
    std::map<std::string, std::pair<std::size_t, std::size_t>> places_;  ///< group and outcome, by run and species
};

}  // namespace

std::vector<Group> read_results(const SavedStudy& study, const fs::path& tables) {
    return ResultsReader(study, tables).read(true);
}

std::vector<Group> read_scores(const SavedStudy& study) {
    return ResultsReader(study, study.folder).read(false);
}

}  // namespace shoal
