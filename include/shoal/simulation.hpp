#pragma once

#include <optional>
#include <variant>

#include "shoal/experiment.hpp"
#include "shoal/genome.hpp"
#include "shoal/options.hpp"

namespace shoal::api {

/// One test episode, as a champion meets it.
struct Scene {
    Cast genomes = {};                        ///< in place of the experiment's `genome`, or the default genes
    std::optional<std::size_t> setting = {};  ///< its place in `Experiment::settings`, if there are several
    std::optional<std::uint32_t> seed = {};   ///< by default the experiment's first
    std::uint32_t episode = 0;
    std::filesystem::path start = {};  ///< a CSV file with the agents' first state
};

/// A field of the model through time, in row-major order. The axes are the step (0 is the start), the agent unless
/// it is the world's, the index if it is an array, and the component if it is a vector.
struct Series {
    std::string name;
    std::vector<std::size_t> shape;
    std::variant<std::vector<float>, std::vector<std::int32_t>> values;
};

struct Trajectory {
    std::vector<std::pair<std::string, float>> scores;  ///< `fitness`, and then the model's metrics
    std::map<std::string, std::vector<Series>> agents;  ///< by species: `position`, and then its other state
    std::vector<Series> world;
};

/// Runs one episode with no evolution, and records every step.
SHOAL_EXPORT Trajectory simulate(const Experiment& experiment, const Scene& scene = {}, const Options& options = {});

}  // namespace shoal::api
