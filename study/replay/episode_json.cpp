// study/replay/scene.js reads this back.

#include <algorithm>

#include "study/pages/json.hpp"
#include "study/replay/recording.hpp"

namespace shoal {
namespace {

constexpr int strengths = 'z' - 'a';

/// The unit of positions. However far the agents go, their coordinates stay whole numbers that JavaScript holds
/// exactly.
double quantum_of(const Recording& recording) {
    double side = HUGE_VAL;
    double furthest = 0;
    for (const View& view : recording.views) side = std::min(side, view.side);
    for (const Track& track : recording.tracks) {
        for (const std::vector<Point>& frame : track.positions) {
            for (const Point& point : frame) furthest = std::max(furthest, length(point));
        }
    }
    return std::max(std::clamp(recording.pace / 32, side / 65536, side / 2048), furthest / 1e15);
}

/// Each coordinate is given as its change since the frame before, and each birth or death as a frame and an agent.
Json track_json(const Track& track, std::size_t dimensions, double quantum) {
    const std::size_t shown = track.positions.front().size();
    std::vector<std::int64_t> at(shown * dimensions);
    std::vector<std::int64_t> moves;
    std::vector<std::array<std::size_t, 2>> flips;
    for (std::size_t frame = 0; frame < track.positions.size(); ++frame) {
        for (std::size_t n = 0; n < at.size(); ++n) {
            const std::int64_t now = std::llround(track.positions[frame][n / dimensions].at(n % dimensions) / quantum);
            moves.push_back(now - std::exchange(at[n], now));
        }
        for (std::size_t agent = 0; agent < shown; ++agent) {
            if (track.alive[frame][agent] != (frame == 0 || track.alive[frame - 1][agent]))
                flips.push_back({frame, agent});
        }
    }
    return {{"name", track.name}, {"colour", track.colour}, {"count", track.count}, {"shown", shown},
            {"size", track.size}, {"moves", moves},         {"flips", flips}};
}

/// A letter for each cell of each frame.
Json layer_json(const Layer& layer) {
    std::string cells;
    for (const std::vector<float>& frame : layer.values) {
        for (const float value : frame)
            cells += static_cast<char>('a' + std::lround(strengths * layer.strength(value)));
    }
    return {{"name", layer.name},
            {"colour", layer.colour},
            {"columns", layer.columns},
            {"rows", layer.rows},
            {"cells", cells},
            {"low", rounded(layer.range.low)},
            {"high", rounded(layer.range.high)}};
}

}  // namespace

std::string episode_json(const Recording& recording) {
    constexpr std::array<const char*, 3> boundaries = {"open", "periodic", "walled"};
    const double quantum = quantum_of(recording);
    Json json = {{"title", recording.title},
                 {"caption", recording.caption},
                 {"dimensions", recording.dimensions},
                 {"boundary", boundaries.at(static_cast<std::size_t>(recording.boundary))},
                 {"size", {recording.size[0], recording.size[1], recording.size[2]}},
                 {"steps", recording.steps},
                 {"trail", recording.trail},
                 {"quantum", quantum}};
    for (const char* list : {"tracks", "layers", "series"}) json[list] = Json::array();
    for (const Track& track : recording.tracks)
        json["tracks"].push_back(track_json(track, recording.dimensions, quantum));
    for (const Layer& layer : recording.layers) json["layers"].push_back(layer_json(layer));
    for (const Series& series : recording.series) {
        std::vector<double> values(series.values.size());
        std::ranges::transform(series.values, values.begin(), rounded);
        json["series"].push_back({{"name", series.name}, {"values", values}});
    }
    for (const auto& [name, value] : recording.scores)
        json["scores"].push_back({{"name", name}, {"value", rounded(value)}});
    for (const View& view : recording.views) {
        for (const double value : {view.centre[0], view.centre[1], view.centre[2], view.side}) {
            json["views"].push_back(std::llround(value / quantum));
        }
    }
    return json_text(json);
}

}  // namespace shoal
