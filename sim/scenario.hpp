#pragma once

#include <memory>
#include <set>
#include <string>
#include <vector>

#include "sim/controller.hpp"
#include "sim/model.hpp"

namespace shoal {

/// A model with a value for each parameter and a controller for each species that takes one.
struct Scenario {
    /// `settings` holds a value for each of `scenario_options`. One that is too large is refused at `where`.
    Scenario(std::shared_ptr<const Model> of_model, const Settings& settings, const Location& where);

    std::shared_ptr<const Model> model;
    std::vector<float> params;  ///< as the store holds them: an integer is in the float's bits
    int steps = 0;
    std::vector<float> size;                                     ///< of the space, by axis; none if it is open
    std::vector<int> counts;                                     ///< by species
    std::vector<int> columns;                                    ///< by species; 1 unless it is a grid
    std::vector<std::shared_ptr<const Controller>> controllers;  ///< by species; null for none
    std::vector<bool> mixed;  ///< by species: whether each agent has a brain of its own

    /// Numbers are data and shapes are code: scenarios with the same `shape` share a kernel.
    std::string shape;

    /// For a kernel whose every step is the one phase that the store names (see `store_word`).
    bool phase_by_phase = false;

    /// The brains that a species takes in one world.
    [[nodiscard]] std::size_t seats(std::size_t species) const;
    [[nodiscard]] double agent_steps() const;

    /// Whether these neighbours are found by sorting them into cells, and so are met by cell and then by id.
    /// That changes the order of sums, so it depends on the scenario alone.
    [[nodiscard]] bool searches_by_cell(const Sight& sight) const { return by_cell_.contains(&sight); }

private:
    void choose_searches(const Settings& settings);

    std::set<const Sight*> by_cell_;
};

/// The keys for a species' controller and team, less `controller_prefix`.
std::vector<Option> controller_options(const Species& species);
std::string controller_prefix(const Species& species);

/// Those of every species, and the `params.` keys.
std::vector<Option> scenario_options(const Model& model);

}  // namespace shoal
