#include "study/replay/picture.hpp"

#include <algorithm>

namespace shoal {
namespace {

// The view of a 3D space, in radians.
constexpr double yaw = 0.6;
constexpr double pitch = 0.4;

class Painter {
public:
    Painter(const Recording& recording, std::size_t frame, int pixels)
        : recording_(recording),
          frame_(frame),
          view_(recording.views[frame]),
          side_(pixels),
          scale_(pixels / view_.side * (recording.dimensions == 3 ? 0.66 : 0.96)),
          pixels_(static_cast<std::size_t>(pixels) * static_cast<std::size_t>(pixels), channels(paper)) {}

    std::vector<Point> paint() {
        for (const Layer& layer : recording_.layers) paint_layer(layer);
        paint_space();
        for (const Track& track : recording_.tracks) {
            for (std::size_t agent = 0; agent < track.alive[frame_].size(); ++agent) paint_trail(track, agent);
        }
        for (const Track& track : recording_.tracks) {
            for (std::size_t agent = 0; agent < track.alive[frame_].size(); ++agent) paint_agent(track, agent);
        }
        const double done = static_cast<double>(frame_ + 1) / static_cast<double>(recording_.steps.size());
        line({0, side_ - 1, 0}, {side_ * done, side_ - 1, 0}, 2, ink, 0.7);
        return std::move(pixels_);
    }

private:
    /// Pixels to the right and down, and then the distance towards the viewer in sides of the view.
    [[nodiscard]] Point project(const Point& point) const {
        Point p = point - view_.centre;
        if (recording_.dimensions == 3) {
            const double away = p[0] * std::sin(yaw) + p[1] * std::cos(yaw);
            p = {p[0] * std::cos(yaw) - p[1] * std::sin(yaw), p[2] * std::cos(pitch) + away * std::sin(pitch),
                 p[2] * std::sin(pitch) - away * std::cos(pitch)};
        }
        return {side_ / 2 + p[0] * scale_, side_ / 2 - p[1] * scale_, p[2] / view_.side};
    }

    [[nodiscard]] Point wrap(Point point) const {
        if (recording_.boundary != Space::Boundary::periodic) return point;
        for (std::size_t axis = 0; axis < recording_.dimensions; ++axis) {
            point.at(axis) -= recording_.size.at(axis) * std::floor(point.at(axis) / recording_.size.at(axis));
        }
        return point;
    }

    /// Blends a colour into a box of pixels, by how much of each `cover` gives it.
    template <class Cover>
    void blend(const Point& low, const Point& high, Colour colour, const Cover& cover) {
        const auto pixel = [&](double at) { return static_cast<std::size_t>(std::clamp(at, 0.0, side_)); };
        for (std::size_t y = pixel(low[1]); y < pixel(high[1] + 1); ++y) {
            for (std::size_t x = pixel(low[0]); x < pixel(high[0] + 1); ++x) {
                Point& under = pixels_[y * static_cast<std::size_t>(side_) + x];
                under = mix(under, channels(colour), cover(static_cast<double>(x) + 0.5, static_cast<double>(y) + 0.5));
            }
        }
    }

    /// A convex shape whose corners go clockwise, with smooth edges.
    void fill(std::initializer_list<Point> corners, Colour colour, double opacity) {
        Point low = *corners.begin();
        Point high = low;
        for (const Point& corner : corners) {
            low = {std::min(low[0], corner[0] - 0.5), std::min(low[1], corner[1] - 0.5), 0};
            high = {std::max(high[0], corner[0] + 0.5), std::max(high[1], corner[1] + 0.5), 0};
        }
        blend(low, high, colour, [&](double x, double y) {
            double cover = opacity;
            const Point* from = std::prev(corners.end());
            for (const Point& to : corners) {
                const Point edge = {to[0] - (*from)[0], to[1] - (*from)[1], 0};
                const double inside = (edge[0] * (y - to[1]) - edge[1] * (x - to[0])) / length(edge);
                cover *= inside > -0.5 ? std::min(inside + 0.5, 1.0) : 0;
                from = &to;
            }
            return cover;
        });
    }

    void line(const Point& from, const Point& to, double width, Colour colour, double opacity) {
        const Point normal = {from[1] - to[1], to[0] - from[0], 0};
        if (length(normal) == 0) return;
        const Point half = normal * (width / 2 / length(normal));
        fill({from - half, to - half, to + half, from + half}, colour, opacity);
    }

    void paint_layer(const Layer& layer) {
        const Point low = project({0, recording_.size[1], 0});
        const Point high = project({recording_.size[0], 0, 0});
        const auto columns = static_cast<double>(layer.columns);
        const auto rows = static_cast<double>(layer.rows);
        blend(low, high, layer.colour, [&](double x, double y) {
            const double column = std::floor((x - low[0]) / (high[0] - low[0]) * columns);
            const double row = std::floor((high[1] - y) / (high[1] - low[1]) * rows);
            if (column < 0 || column >= columns || row < 0 || row >= rows) return 0.0;
            return 0.75 * layer.strength(layer.values[frame_][static_cast<std::size_t>(row * columns + column)]);
        });
    }

    /// The bounds of the space, or a box round the view. An open plane has dots that stand still.
    void paint_space() {
        const bool is_open = recording_.boundary == Space::Boundary::open;
        if (is_open && recording_.dimensions == 2) return paint_dots();
        const Point size = is_open ? Point{1, 1, 1} * view_.side : recording_.size;
        const auto corner = [&](unsigned bits) {
            const auto at = [&](unsigned axis) { return size.at(axis) * ((bits >> axis & 1U) - 0.5); };
            return project(view_.centre + Point{at(0), at(1), at(2)});
        };
        for (unsigned bits = 0; bits < 1U << recording_.dimensions; ++bits) {
            for (unsigned axis = 0; axis < recording_.dimensions; ++axis) {
                line(corner(bits), corner(bits | 1U << axis), 1, ink,
                     recording_.boundary == Space::Boundary::walled ? 1 : 0.5);
            }
        }
    }

    void paint_dots() {
        constexpr int reach = 12;
        const double gap = std::exp2(std::round(std::log2(view_.side / 8)));
        for (int row = -reach; row <= reach; ++row) {
            for (int column = -reach; column <= reach; ++column) {
                const Point at = project({(std::round(view_.centre[0] / gap) + column) * gap,
                                          (std::round(view_.centre[1] / gap) + row) * gap, 0});
                line(at - Point{1, 0, 0}, at + Point{1, 0, 0}, 2, ink, 0.5);
            }
        }
    }

    void paint_trail(const Track& track, std::size_t agent) {
        for (std::size_t age = 0; age < std::min(recording_.trail, frame_); ++age) {
            const std::size_t frame = frame_ - age;
            if (!track.alive[frame][agent] || !track.alive[frame - 1][agent]) continue;
            const Point to = wrap(track.positions[frame][agent]);
            const Point from = to + track.positions[frame - 1][agent] - track.positions[frame][agent];
            line(project(from), project(to), std::max(track.size * side_ / 9, 1.0), track.colour,
                 0.4 * (1 - static_cast<double>(age) / static_cast<double>(recording_.trail)));
        }
    }

    /// A dart that points the way it moves, a diamond at rest, or a cross where it died.
    void paint_agent(const Track& track, std::size_t agent) {
        const Point at = project(wrap(track.positions[frame_][agent]));
        const double shrink = std::clamp(std::sqrt(recording_.views.front().side / view_.side), 0.5, 1.0);
        const double size = track.size * side_ * shrink * (1 + 0.5 * std::clamp(at[2], -1.0, 1.0));
        const Point right = {size / 4, 0, 0};
        const Point down = {0, size / 4, 0};
        if (!track.alive[frame_][agent]) {
            if (!track.alive.front()[agent]) return;
            line(at - right - down, at + right + down, 1.2, 0, 0.6);
            return line(at - right + down, at + right - down, 1.2, 0, 0.6);
        }
        const std::size_t next = std::min(frame_ + 1, track.positions.size() - 1);
        const Point move = track.positions[next][agent] - track.positions[next > 0 ? next - 1 : 0][agent];
        Point ahead = project(view_.centre + move) - project(view_.centre);
        ahead[2] = 0;
        const double opacity = std::clamp(1 + at[2], 0.4, 1.0);
        if (length(ahead) == 0) return fill({at - down, at + right, at + down, at - right}, track.colour, opacity);
        const Point side = Point{-ahead[1], ahead[0], 0} * (0.27 * size / length(ahead));
        ahead = ahead * (size * std::max(1 / (length(move) * scale_), 0.4 / length(ahead)));
        fill({at + ahead * 0.6, at - ahead * 0.4 + side, at - ahead * 0.4 - side}, track.colour, opacity);
    }

    const Recording& recording_;
    std::size_t frame_;
    View view_;
    double side_;
    double scale_;
    std::vector<Point> pixels_;
};

}  // namespace

std::vector<Point> draw_frame(const Recording& recording, std::size_t frame, int pixels) {
    return Painter(recording, frame, pixels).paint();
}

}  // namespace shoal
