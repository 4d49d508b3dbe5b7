#include "study/replay/series.hpp"

#include <algorithm>
#include <cmath>

#include "sim/agent_table.hpp"

namespace shoal {
namespace {

constexpr std::size_t most_series = 12;

/// The length of the mean direction in which the living move: 1 if all go the same way.
Series common_direction(const Track& track) {
    Series series{track.name + ": alignment of motion", {NAN}};
    for (std::size_t frame = 1; frame < track.positions.size(); ++frame) {
        Point sum = {};
        double moving = 0;
        for (std::size_t agent = 0; agent < track.positions[frame].size(); ++agent) {
            const Point move = track.positions[frame][agent] - track.positions[frame - 1][agent];
            if (!track.alive[frame][agent] || length(move) == 0) continue;
            sum = sum + move * (1 / length(move));
            ++moving;
        }
        series.values.push_back(moving > 0 ? static_cast<float>(length(sum) / moving) : NAN);
    }
    return series;
}

/// Whether two series differ by no more than a share of their size. The first frame is left out: most fields are
/// first set in a step.
bool resemble(const std::vector<float>& a, const std::vector<float>& b, double share) {
    double slack = 0;
    for (std::size_t n = 1; n < a.size(); ++n) {
        if (!std::isnan(a[n]) || !std::isnan(b[n])) slack += share * std::abs(a[n]) - std::abs(double{a[n]} - b[n]);
    }
    return slack >= 0;
}

}  // namespace

std::vector<StoredField> fields_in_store(const Species& species, const SpeciesLayout& layout) {
    std::vector<StoredField> fields;
    for (const Word& word : words_of(stored_fields(species))) {
        fields.push_back(
            {agent_address(layout, fields.size(), 0), word.is_integer, static_cast<std::size_t>(layout.count)});
    }
    return fields;
}

SeriesRecorder::SeriesRecorder(const Scenario& scenario, const Layout& layout)
    : scenario_(scenario), score_names_(scenario.model->metrics) {
    const Model& model = *scenario.model;
    score_names_.insert(score_names_.begin(), model.objectives.front().name);
    auto at = static_cast<std::size_t>(layout.results_at);
    for (const std::string& name : score_names_) followed_.push_back({{name + " so far"}, {at++}, followed_.size()});
    for (const Word& word : words_of(model.world_state)) {
        if (word.member == word.column) followed_.push_back({{word.column}, {at, word.is_integer}});
        ++at;
    }
    for (std::size_t index = 0; index < model.species.size(); ++index) {
        const Species& species = model.species[index];
        const std::vector<StoredField> fields = fields_in_store(species, layout.species[index]);
        auto field = fields.begin();
        for (const Word& word : words_of(stored_fields(species))) {
            const auto score = std::ranges::find(score_names_, word.column);
            if (word.member == "alive") {
                followed_.push_back({{species.name + ": alive"}, *field});
            } else if (score != score_names_.end()) {
                followed_.push_back(
                    {{fmt::format("{}: total {}", species.name, word.column)}, *field, score - score_names_.begin()});
            }
            ++field;
        }
    }
}

void SeriesRecorder::see(int step, std::span<const float> store) {
    for (auto& [series, field, score] : followed_) {
        double sum = 0;
        for (std::size_t agent = 0; agent < field.count; ++agent) sum += field.of(store, agent);
        series.values.push_back(step == 0 && sum == 0 ? NAN : static_cast<float>(sum));
    }
}

/// Many a score is a sum that the last phase divides by the steps, and perhaps by the agents. Where the numbers bear
/// that out, each step's own share says more than the running sum.
Series SeriesRecorder::as_shown(Followed followed, std::span<const float> scores, const std::vector<int>& steps) const {
    const std::vector<float>& sums = followed.series.values;
    if (!followed.score || scenario_.steps < 2) return followed.series;
    const double divisor = double{sums.back()} / scores[*followed.score] / scenario_.steps;
    const auto is_divisor = [&](int count) { return std::abs(divisor / count - 1) < 1e-4; };
    if (!is_divisor(1) && std::ranges::none_of(scenario_.counts, is_divisor)) return followed.series;
    Series shares{score_names_[*followed.score], {NAN}};
    for (std::size_t n = 1; n < sums.size(); ++n) {
        const double gain = double{sums[n]} - (n == 1 && std::isnan(sums[0]) ? 0 : sums[n - 1]);
        shares.values.push_back(static_cast<float>(gain / std::round(divisor) / (steps[n] - steps[n - 1])));
    }
    return shares;
}

void SeriesRecorder::finish(std::span<const float> scores, Recording& recording) {
    for (std::size_t n = 0; n < scores.size(); ++n)
        recording.scores.emplace_back(n == 0 ? "fitness" : score_names_[n], scores[n]);
    std::vector<Series>& shown = recording.series;
    const auto add = [&](Series series, double tolerance) {
        const std::vector<float>& values = series.values;
        const auto repeats = [&](const Series& other) { return resemble(values, other.values, tolerance); };
        if (shown.size() == most_series || resemble(values, std::vector(values.size(), values.back()), 0)) return;
        if (std::ranges::none_of(shown, repeats)) shown.push_back(std::move(series));
    };
    for (const Followed& followed : followed_) add(as_shown(followed, scores, recording.steps), 0);
    for (const Track& track : recording.tracks) {
        if (track.count > 1) add(common_direction(track), 0.05);  // unless the model measures it itself
    }
}

}  // namespace shoal
