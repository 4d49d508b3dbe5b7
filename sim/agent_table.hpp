// Start and trajectory files: tidy CSV, with a row for each step and agent.
#pragma once

#include <span>

#include "sim/assembly/layout.hpp"

namespace shoal {

constexpr std::size_t max_start_file_bytes = std::size_t{256} << 20;

/// Where a store holds one of the words of an agent's `stored_fields`.
inline std::size_t agent_address(const SpeciesLayout& layout, std::size_t word, std::int64_t agent) {
    return static_cast<std::size_t>(layout.agents_at + agent) + word * static_cast<std::size_t>(layout.capacity);
}

/// The same for the first word of the world's own fields.
std::size_t world_state_address(const Model& model, const Layout& layout);

std::string trajectory_header(const Model& model);
std::string trajectory_rows(const Model& model, const Layout& layout, int step, std::span<const float> store);

/// The world's own fields, each after a comma.
std::string timeline_header(const Model& model);
std::string timeline_cells(const Model& model, const Layout& layout, std::span<const float> store);

/// The state that a file gives to agents, in place of what the model's set-up gave them.
class Start {
public:
    /// Of a file with several steps, such as a trajectory, the earliest is taken.
    Start(std::string_view bytes, const std::string& source, const Model& model);

    /// Refuses a start that has another number of agents than the scenario, or that lies outside its space.
    void check(const Scenario& scenario) const;

    void apply(const Layout& layout, std::span<float> store) const;

    struct Row {
        int line = 0;
        std::int64_t agent = 0;
        std::vector<std::pair<std::size_t, float>> words = {};  ///< each with its place in the species' state
    };

private:
    std::string source_;
    std::vector<std::vector<Row>> rows_;  ///< by species
};

}  // namespace shoal
