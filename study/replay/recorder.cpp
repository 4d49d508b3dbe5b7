#include "study/replay/recorder.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace shoal {
namespace {

constexpr double fewest_frames = 30;
constexpr double cells_to_a_coordinate = 4;  ///< by the space that each takes in a page
constexpr double always_shown = 64;          ///< agents of a species
constexpr std::array<std::size_t, 4> layer_colours = {4, 2, 3, 5};

/// A field that holds the lowest claim is an id, and not an amount.
bool is_layer(const Species& species, const Word& word) {
    const auto is_claimed = [&](const Inbox& inbox) { return inbox.keeps_lowest && inbox.field == word.member; };
    return species.grid && word.member == word.column && std::ranges::none_of(species.inboxes, is_claimed);
}

double coordinates_in_a_frame(const Scenario& scenario) {
    const Model& model = *scenario.model;
    double coordinates = 1;
    for (std::size_t n = 0; n < model.species.size(); ++n) {
        const Species& species = model.species[n];
        double each = species.grid ? 0 : model.space.dimensions;
        for (const Word& word : words_of(species.state))
            each += is_layer(species, word) ? 1 / cells_to_a_coordinate : 0;
        coordinates += each * scenario.counts[n];
    }
    return coordinates;
}

}  // namespace

Recorder::Recorder(const Scenario& scenario, const Layout& layout, Detail detail)
    : steps_(scenario.steps), series_(scenario, layout) {
    const Model& model = *scenario.model;
    recording_.dimensions = static_cast<std::size_t>(model.space.dimensions);
    recording_.boundary = model.space.boundary;
    std::ranges::copy(scenario.size, recording_.size.begin());

    const double affordable = static_cast<double>(detail.coordinates) / coordinates_in_a_frame(scenario);
    const double frames = std::min<double>(std::max(affordable, fewest_frames), std::clamp(steps_, 1, detail.frames));
    stride_ = std::max(static_cast<int>(std::ceil(steps_ / frames)), 1);

    // The most numerous species takes the first colour, and is drawn first.
    std::vector<std::size_t> order(model.species.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater{}, [&](std::size_t n) { return scenario.counts[n]; });
    for (const std::size_t n : order) {
        if (scenario.counts[n] > 0)
            add_species(model.species[n], layout.species[n], std::min(affordable / frames, 1.0));
    }
}

void Recorder::add_species(const Species& species, const SpeciesLayout& layout, double share) {
    const std::vector<StoredField> fields = fields_in_store(species, layout);
    if (!species.grid) {
        const double shown = std::max(std::min<double>(layout.count, always_shown), layout.count * share);
        movers_.push_back({fields, species.mortal, static_cast<std::size_t>(shown)});
        recording_.tracks.push_back({species.name, palette.at(recording_.tracks.size()), layout.count,
                                     std::clamp(0.27 / std::sqrt(shown + 30), 0.005, 0.04)});
    }
    const auto thinned = [&](int cells) { return static_cast<std::size_t>(std::ceil(cells * std::sqrt(share))); };
    auto field = fields.begin();
    for (const Word& word : words_of(species.state)) {
        if (is_layer(species, word)) {
            const Colour colour = palette.at(layer_colours.at(grids_.size() % layer_colours.size()));
            recording_.layers.push_back(
                {word.column, colour, thinned(layout.columns), thinned(layout.count / layout.columns)});
            grids_.push_back({*field, static_cast<std::size_t>(layout.columns)});
        }
        ++field;
    }
}

/// An agent whose position is not a number stays where it was, and counts as dead.
void Recorder::see_track(const Mover& mover, Track& track, std::span<const float> store) const {
    std::vector<Point> positions = track.positions.empty() ? std::vector<Point>(mover.shown) : track.positions.back();
    std::vector<bool> alive(mover.shown);
    const bool unwraps = recording_.boundary == Space::Boundary::periodic && !track.positions.empty();
    for (std::size_t agent = 0; agent < mover.shown; ++agent) {
        Point point = {};
        for (std::size_t axis = 0; axis < recording_.dimensions; ++axis) {
            const double side = recording_.size.at(axis);
            point.at(axis) = mover.fields[axis].of(store, agent);
            if (unwraps) point.at(axis) += side * std::round((positions[agent].at(axis) - point.at(axis)) / side);
        }
        if (!std::isfinite(length(point))) continue;
        positions[agent] = point;
        alive[agent] = !mover.is_mortal || mover.fields[recording_.dimensions].of(store, agent) != 0;
    }
    track.positions.push_back(std::move(positions));
    track.alive.push_back(std::move(alive));
}

void Recorder::see(int step, std::span<const float> store) {
    if (step != steps_ && step % stride_ != 0) return;
    recording_.steps.push_back(step);
    series_.see(step, store);
    for (std::size_t n = 0; n < movers_.size(); ++n) see_track(movers_[n], recording_.tracks[n], store);
    for (std::size_t n = 0; n < grids_.size(); ++n) {
        const auto& [cells, columns] = grids_[n];
        Layer& layer = recording_.layers[n];
        std::vector<float>& values = layer.values.emplace_back();
        for (std::size_t cell = 0; cell < layer.columns * layer.rows; ++cell) {
            const std::size_t row = cell / layer.columns * (cells.count / columns) / layer.rows;
            const float value = cells.of(store, row * columns + cell % layer.columns * columns / layer.columns);
            values.push_back(std::isfinite(value) ? value : 0);
            layer.range = {std::min(layer.range.low, values.back()), std::max(layer.range.high, values.back())};
        }
    }
}

Recording Recorder::finish(std::span<const float> scores) {
    series_.finish(scores, recording_);
    aim_camera(recording_);
    return std::move(recording_);
}

}  // namespace shoal
