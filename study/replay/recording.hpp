// An episode as something to watch. It holds all that the page and the GIF must agree on, colours and camera included.
#pragma once

#include <string>
#include <vector>

#include "sim/model.hpp"
#include "study/pages/palette.hpp"
#include "study/replay/point.hpp"

namespace shoal {

/// A species that moves.
struct Track {
    std::string name;
    Colour colour = 0;
    int count = 0;
    double size = 0;  ///< an agent's length, as a share of the picture's side
    /// By frame and agent; a very large species shows only its first agents. Paths are unbroken, so in a periodic
    /// space they leave its bounds.
    std::vector<std::vector<Point>> positions = {};
    std::vector<std::vector<bool>> alive = {};
};

/// One field of a grid species.
struct Layer {
    std::string name;
    Colour colour = 0;
    std::size_t columns = 0;
    std::size_t rows = 0;
    Range range = {0, 0};                         ///< over the episode, and zero
    std::vector<std::vector<float>> values = {};  ///< by frame and cell

    /// From 0 to 1. The root keeps a faint trail visible beside a strong one.
    [[nodiscard]] double strength(float value) const;
};

struct Series {
    std::string name;
    std::vector<float> values = {};  ///< by frame
};

/// The cube that a frame shows.
struct View {
    Point centre = {};
    double side = 1;
};

struct Recording {
    std::string title;
    std::string caption;
    std::size_t dimensions = 2;
    Space::Boundary boundary = Space::Boundary::open;
    Point size = {};         ///< of a bounded space
    std::vector<int> steps;  ///< by frame
    std::vector<Track> tracks;
    std::vector<Layer> layers;
    std::vector<Series> series;
    std::vector<std::pair<std::string, float>> scores;

    std::vector<View> views;  ///< by frame
    double pace = 0;          ///< the mean distance that a living agent goes in a frame
    std::size_t trail = 0;    ///< frames
};

/// Sets the views, the pace and the trail from the tracks.
void aim_camera(Recording& recording);

/// For the pages. Positions are rounded to far less than a pixel and than the pace.
std::string episode_json(const Recording& recording);

struct GifOptions {
    int pixels = 480;
    std::size_t frames = 400;  ///< the most, spread evenly over the episode
};

std::string episode_gif(const Recording& recording, const GifOptions& options);

}  // namespace shoal
