#include "study/replay/recording.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>

namespace shoal {
namespace {

constexpr double margin = 1.15;
constexpr double closest_zoom = 0.3;  ///< as a share of the first frame's side
constexpr double trail_share = 0.09;  ///< of the picture's side
constexpr double longest_trail = 60;

template <class Visit>
void for_each_living(const Recording& recording, std::size_t frame, const Visit& visit) {
    for (const Track& track : recording.tracks) {
        for (std::size_t agent = 0; agent < track.alive[frame].size(); ++agent) {
            if (track.alive[frame][agent]) visit(track, agent);
        }
    }
}

/// The middle of the box round the living, or `otherwise` if there are none.
Point middle(const Recording& recording, std::size_t frame, const Point& otherwise) {
    Point low = {HUGE_VAL, HUGE_VAL, HUGE_VAL};
    Point high = low * -1;
    for_each_living(recording, frame, [&](const Track& track, std::size_t agent) {
        for (std::size_t axis = 0; axis < low.size(); ++axis) {
            low.at(axis) = std::min(low.at(axis), track.positions[frame][agent].at(axis));
            high.at(axis) = std::max(high.at(axis), track.positions[frame][agent].at(axis));
        }
    });
    return low[0] <= high[0] ? (low + high) * 0.5 : otherwise;
}

/// Folds the values within `reach` of each. Near an end the window shrinks on both sides, so a steady drift has no lag.
template <class T, class Fold>
std::vector<T> windows(const std::vector<T>& values, std::size_t reach, const Fold& fold) {
    std::vector<T> result;
    for (std::size_t n = 0; n < values.size(); ++n) {
        const std::size_t near = std::min({reach, n, values.size() - 1 - n});
        result.push_back(fold(std::span(values).subspan(n - near, 2 * near + 1)));
    }
    return result;
}

template <class T>
T mean(std::span<const T> values) {
    return std::accumulate(values.begin(), values.end(), T{}) * (1 / static_cast<double>(values.size()));
}

/// Keeps the living in sight, and moves smoothly.
std::vector<View> follow(const Recording& recording) {
    const std::size_t frames = recording.steps.size();
    std::vector<Point> centres;
    for (std::size_t n = 0; n < frames; ++n) centres.push_back(middle(recording, n, n > 0 ? centres.back() : Point{}));
    centres = windows(centres, std::min<std::size_t>(frames / 30, 10), mean<Point>);

    std::vector<double> sides(frames);
    for (std::size_t n = 0; n < frames; ++n) {
        for_each_living(recording, n, [&](const Track& track, std::size_t agent) {
            for (const double offset : track.positions[n][agent] - centres[n]) {
                sides[n] = std::max(sides[n], 2 * margin * std::abs(offset));
            }
        });
    }
    const std::size_t reach = frames / 12;
    sides = windows(windows(sides, reach, std::ranges::max), reach, mean<double>);

    const double least = std::max(closest_zoom * sides.front(), 20 * recording.pace);
    std::vector<View> views;
    for (std::size_t n = 0; n < frames; ++n) {
        const double side = std::max({sides[n], least, 1e-9 * length(centres[n])});
        views.push_back({centres[n], sides[n] > 0 || least > 0 ? side : std::max(side, 1.0)});  // one agent, at rest
    }
    return views;
}

}  // namespace

double Layer::strength(float value) const {
    return range.high > range.low ? std::sqrt((double{value} - range.low) / (double{range.high} - range.low)) : 0;
}

void aim_camera(Recording& recording) {
    const std::size_t frames = recording.steps.size();
    double distance = 0;
    double moves = 0;
    for (std::size_t frame = 1; frame < frames; ++frame) {
        for_each_living(recording, frame, [&](const Track& track, std::size_t agent) {
            distance += length(track.positions[frame][agent] - track.positions[frame - 1][agent]);
            ++moves;
        });
    }
    recording.pace = distance / std::max(moves, 1.0);
    recording.views = recording.boundary == Space::Boundary::open
                          ? follow(recording)
                          : std::vector<View>(frames, {recording.size * 0.5, std::ranges::max(recording.size)});
    const double trail = recording.pace > 0 ? trail_share * recording.views[frames / 2].side / recording.pace : 0;
    recording.trail = static_cast<std::size_t>(std::min(std::ceil(trail), longest_trail));
}

}  // namespace shoal
