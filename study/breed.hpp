// How one species evolves in a setting: its optimiser, and which scores that optimiser is told.
#pragma once

#include "ga/algorithms.hpp"
#include "sim/scenario.hpp"

namespace shoal {

/// What a species evolves for. Its names are those of the CSV columns: `fitness`, or a metric's.
struct Goal {
    struct Side {
        std::string name;
        float min = 0;
        float max = 1;
        std::size_t cells = 1;
    };

    std::string species;
    std::vector<Objective> objectives;  ///< the first is the one that the tables report
    std::vector<Side> descriptors;
};

struct Breed {
    /// `chosen` has `algorithm`, and a value for each of `breeding_options` that then exists.
    Breed(const Scenario& scenario, std::size_t of_species, Settings chosen);

    std::size_t species;
    const Algorithm* algorithm;
    Settings settings;
    Goal goal;
    Problem problem;                   ///< but for its seed, founders and finalists
    std::vector<std::size_t> columns;  ///< of a world's scores, for each part of an outcome
    Objected objection;                ///< to these settings, if there is one

    [[nodiscard]] std::size_t population() const { return settings.count("population"); }
    [[nodiscard]] bool maximises() const { return goal.objectives.front().maximise; }
};

/// These keys stand under `evolution`, or for one species under `controllers.SPECIES.evolution`.
Option algorithm_choice();
std::vector<Option> breeding_options(const Algorithm& algorithm, const Model& model);

/// Those of them that name a score.
std::vector<Option> score_options(const std::string& name);

/// `fitness`, and then the metrics.
std::vector<std::string> score_names(const Model& model);

}  // namespace shoal
