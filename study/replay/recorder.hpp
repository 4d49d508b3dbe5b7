#pragma once

#include "study/replay/series.hpp"

namespace shoal {

/// How much of an episode to keep. Frames are thinned first, and then agents and cells.
struct Detail {
    std::size_t coordinates;
    int frames;
};
constexpr Detail full_detail = {2'000'000, 3000};
constexpr Detail brief_detail = {50'000, 600};

/// Makes a recording from the stores that `Evaluator::observe` shows.
class Recorder {
public:
    Recorder(const Scenario& scenario, const Layout& layout, Detail detail);

    void see(int step, std::span<const float> store);

    /// Takes the episode's fitness and metrics. Call it once.
    Recording finish(std::span<const float> scores);

private:
    struct Mover {
        std::vector<StoredField> fields;  ///< its position, and then whether it is alive if it is mortal
        bool is_mortal = false;
        std::size_t shown = 0;
    };

    struct Grid {
        StoredField cells;
        std::size_t columns = 0;
    };

    void add_species(const Species& species, const SpeciesLayout& layout, double share);
    void see_track(const Mover& mover, Track& track, std::span<const float> store) const;

    int steps_;
    int stride_ = 1;
    Recording recording_;
    SeriesRecorder series_;
    std::vector<Mover> movers_;  ///< by track
    std::vector<Grid> grids_;    ///< by layer
};

}  // namespace shoal
