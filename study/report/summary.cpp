#include "study/report/summary.hpp"

#include <algorithm>
#include <numeric>

#include "core/exact.hpp"
#include "study/report/comparison.hpp"

namespace shoal {
namespace {

constexpr std::size_t curve_numbers = 600'000;  ///< in the whole report
constexpr std::size_t most_curve_points = 125;
constexpr std::size_t fewest_curve_points = 4;
constexpr std::size_t archive_numbers = 500'000;

SeedScores scores_of(const Group& group, std::size_t score) {
    SeedScores scores;
    for (const Outcome& outcome : group.outcomes) {
        if (outcome.scores.empty() || !std::isfinite(outcome.scores[score])) continue;
        scores.seeds.push_back(outcome.seed);
        scores.values.push_back(outcome.scores[score]);
    }
    return scores;
}

Json sample_json(const Sample& values) {
    const auto n = static_cast<double>(values.size());
    const double mean = std::accumulate(values.begin(), values.end(), 0.0) / n;
    double squares = 0;
    for (const double value : values) squares += (value - mean) * (value - mean);
    const MedianInterval middle = median_interval(values);
    return {{"count", values.size()},
            {"median", middle.median},
            {"low", middle.low},
            {"high", middle.high},
            {"coverage", rounded(middle.coverage)},
            {"mean", mean},
            {"deviation", n > 1 ? std::sqrt(squares / (n - 1)) : NAN}};
}

/// Generations from `first` up to but not including `end`.
struct Window {
    std::size_t first;
    std::size_t end;
};

/// Each run's mean over a window. A run that has stopped keeps its last values: dropping it would leave the median to
/// the runs that do worst.
Sample window_means(const Group& group, Window window, std::size_t column, std::size_t columns) {
    Sample means;
    for (const Outcome& run : group.outcomes) {
        if (run.generations == 0) continue;
        Mean mean;
        for (std::size_t n = window.first; n < window.end && (n < run.generations || run.has_finished()); ++n) {
            const float value = run.history[std::min(n, run.generations - 1) * columns + column];
            if (std::isfinite(value)) mean.add(value);
        }
        if (std::isfinite(mean.value())) means.push_back(mean.value());
    }
    return means;
}

/// Generation 0 stands alone, since it shows where evolution began.
Json curves_json(const Group& group, std::size_t columns, std::size_t numbers) {
    const bool has_band = group.outcomes.size() > 1;
    const std::size_t points =
        std::clamp(numbers / columns / (has_band ? 3 : 1), fewest_curve_points, most_curve_points);
    const std::size_t end = std::ranges::max_element(group.outcomes, {}, &Outcome::generations)->generations;
    const std::size_t width = (end + points - 1) / points;
    std::vector<Window> windows;
    std::vector<double> middles;
    for (Window window{0, 1}; window.first < end; window = {window.end, std::min(window.end + width, end)}) {
        windows.push_back(window);
        middles.push_back(static_cast<double>(window.first + window.end - 1) / 2);
    }

    Json json = {{"generations", middles}, {"window", width}};
    for (std::size_t column = 0; column < columns; ++column) {
        Json curve = {{"median", Json::array()}};
        for (const Window window : windows) {
            const MedianInterval middle = median_interval(window_means(group, window, column, columns));
            curve["median"].push_back(rounded(middle.median));
            if (!has_band) continue;
            curve["low"].push_back(rounded(middle.low));
            curve["high"].push_back(rounded(middle.high));
        }
        json["columns"].push_back(std::move(curve));
    }
    return json;
}

Json fronts_json(const Group& group) {
    Json fronts = Json::array();
    for (const Outcome& outcome : group.outcomes) {
        Json& front = fronts.emplace_back(Json::array());
        for (const Member& member : outcome.front) {
            Json& row = front.emplace_back(Json::array({member.is_dominated ? 1 : 0}));
            for (const double value : member.objectives) row.push_back(rounded(value));
        }
    }
    return fronts;
}

/// The grid seen along descriptors `x` and `y`, which are the same if it has only one.
Json map_json(const Group& group, std::size_t x, std::size_t y) {
    using Cell = std::pair<std::size_t, std::size_t>;
    std::map<Cell, Sample> seeds;
    for (const Outcome& outcome : group.outcomes) {
        std::map<Cell, double> best;
        for (const Member& elite : outcome.elites) {
            const double value = elite.objectives.front();
            if (!std::isfinite(value)) continue;
            double& held = best.try_emplace({elite.cell[x], x == y ? 0 : elite.cell[y]}, value).first->second;
            held = group.goal.objectives.front().maximise ? std::max(held, value) : std::min(held, value);
        }
        for (const auto& [cell, value] : best) seeds[cell].push_back(value);
    }
    Json json = {{"descriptors", x == y ? Json::array({x}) : Json::array({x, y})}, {"cells", Json::array()}};
    for (const auto& [cell, values] : seeds) {
        json["cells"].push_back({cell.first, cell.second, values.size(), rounded(median(values))});
    }
    return json;
}

/// Null stands for what is left out.
void add_archives(const Group& group, std::size_t& numbers_left, Json& json) {
    const auto keep = [&](Json part, std::size_t numbers) {
        if (numbers > numbers_left) return Json();
        numbers_left -= numbers;
        return part;
    };
    const Goal& goal = group.goal;
    double cells = 1;
    for (const auto& descriptor : goal.descriptors) {
        cells *= static_cast<double>(descriptor.cells);
        json["descriptors"].push_back({{"name", descriptor.name},
                                       {"min", rounded(descriptor.min)},
                                       {"max", rounded(descriptor.max)},
                                       {"cells", descriptor.cells}});
    }
    std::size_t members = 0;
    Sample filled;
    for (const Outcome& outcome : group.outcomes) {
        members += outcome.front.size();
        if (!outcome.elites.empty()) filled.push_back(static_cast<double>(outcome.elites.size()) / cells);
    }
    if (members > 0) json["fronts"] = keep(fronts_json(group), members * (1 + goal.objectives.size()));
    if (filled.empty()) return;
    Json maps;
    std::size_t numbers = 0;
    for (std::size_t x = 0; x < goal.descriptors.size(); ++x) {
        for (std::size_t y = goal.descriptors.size() > 1 ? x + 1 : x; y < goal.descriptors.size(); ++y) {
            numbers += 4 * maps.emplace_back(map_json(group, x, y))["cells"].size();
        }
    }
    json["maps"] = keep(std::move(maps), numbers);
    json["coverage"] = sample_json(filled);
}

Json comparison_json(const std::vector<SeedScores>& settings) {
    const Comparison comparison = compare(settings);
    Json json = {{"all_pairs", comparison.has_all_pairs}, {"pairs", Json::array()}};
    if (comparison.overall) {
        json["overall"] = {{"test", comparison.is_paired ? "Friedman" : "Kruskal–Wallis"},
                           {"groups", comparison.settings},
                           {"statistic", comparison.overall->statistic},
                           {"p", comparison.overall->p}};
    }
    for (const PairComparison& pair : comparison.pairs) {
        const Sample& a = settings[pair.settings[0]].values;
        const Sample& b = settings[pair.settings[1]].values;
        json["pairs"].push_back({{"groups", pair.settings},
                                 {"paired", pair.is_paired},
                                 {"counts", {a.size(), b.size()}},
                                 {"difference", rounded(median(a) - median(b))},
                                 {"a12", rounded(pair.a12)},
                                 {"r", rounded(pair.test.effect)},
                                 {"statistic", pair.test.statistic},
                                 {"p", pair.test.p},
                                 {"holm", pair.holm},
                                 {"fdr", pair.fdr}});
    }
    return json;
}

Json objective_json(const Objective& objective) {
    return {{"name", objective.name}, {"maximise", objective.maximise}};
}

Json group_json(const Group& group) {
    Json json = {{"setting", group.setting}};
    for (const Objective& objective : group.goal.objectives) json["objectives"].push_back(objective_json(objective));
    for (const Outcome& run : group.outcomes) {
        json["runs"].push_back({{"id", run.run},
                                {"seed", run.seed},
                                {"status", run.status},
                                {"generations", run.generations},
                                {"scores", run.scores}});
    }
    return json;
}

}  // namespace

Json summarise(const std::vector<Group>& groups, const std::vector<std::string>& metrics) {
    std::vector<std::string> scores = metrics;
    scores.insert(scores.begin(), "heldout");
    Json panels = Json::array();
    std::map<std::string, std::size_t> panel_of;
    std::vector<std::vector<std::vector<SeedScores>>> samples;  // by panel, score and group
    std::size_t numbers_left = archive_numbers;
    for (const Group& group : groups) {
        Json panel = {{"species", group.goal.species},
                      {"objective", objective_json(group.goal.objectives.front())},
                      {"scores", scores}};
        const auto [place, is_new] = panel_of.try_emplace(json_text(panel), panels.size());
        if (is_new) {
            panels.push_back(std::move(panel));
            samples.emplace_back(scores.size());
        }
        Json& json = panels[place->second]["groups"].emplace_back(group_json(group));
        json["curves"] = curves_json(group, fitness_columns + metrics.size(), curve_numbers / groups.size());
        for (std::size_t score = 0; score < scores.size(); ++score) {
            const SeedScores& sample = samples[place->second][score].emplace_back(scores_of(group, score));
            json["summaries"].push_back(sample_json(sample.values));
        }
        add_archives(group, numbers_left, json);
    }
    for (std::size_t panel = 0; panel < panels.size(); ++panel) {
        for (const auto& settings : samples[panel]) panels[panel]["comparisons"].push_back(comparison_json(settings));
    }
    return panels;
}

}  // namespace shoal
