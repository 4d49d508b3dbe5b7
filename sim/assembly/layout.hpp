// How a scenario is laid on a device: the threads that share a world, and the words of its store.
#pragma once

#include <set>
#include <vector>

#include "sim/device.hpp"
#include "sim/scenario.hpp"

namespace shoal {

/// A job is the words that tell the kernel about one world. The episode's key comes first.
namespace job {
constexpr int key_words = 4;
constexpr int steps = 4;
constexpr int params = 5;  ///< where they start in the data buffer
constexpr int brains = 6;  ///< the same, for each species
}  // namespace job

/// Bits of a launch's `stages`.
namespace stage {
constexpr int begins = 1;
constexpr int ends = 2;
}  // namespace stage

/// The store's first words. Word 0 holds the fault, if the rules meet one.
namespace store_word {
constexpr int changed = 1;       ///< by a phase that repeats until stable
constexpr int chosen_phase = 2;  ///< these two are for `Scenario::phase_by_phase`
constexpr int chosen_step = 3;
constexpr int steps = 4;
constexpr int count = 5;
}  // namespace store_word

struct SpeciesLayout {
    int count = 0;
    int columns = 1;
    int strands = 0;   ///< partial sums that a world phase keeps
    int capacity = 0;  ///< word w of agent i is at `agents_at + w * capacity + i`
    int words = 0;     ///< the state, the tallies and the controller's memory
    int memory_words = 0;
    int rounds = 0;  ///< turns that a team takes to reach every agent
    int agents_at = 0;
    int inboxes_at = 0;
    int sorting_at = 0;

    bool mixed = false;
    int brain_words = 0;     ///< 0 if brains differ in length, or there are none
    int brain_at = 0;        ///< the stored words, and then where the brains lie in the data buffer
    int own_results_at = 0;  ///< of a mixed team, among a world's results

    [[nodiscard]] int stored_brain_words() const { return mixed ? 0 : brain_words; }
};

struct Layout {
    Layout(const Scenario& scenario, const DeviceLimits& limits);

    int lanes = 1;
    bool is_gpu = false;
    int team = 1;  ///< threads to a world
    int worlds_per_block = 1;
    int lockstep = 0;  ///< agents that advance together in aligned groups; 0 if the groups are not aligned

    bool store_is_on_chip = false;
    int store_words = 0;
    int world_at = 0;  ///< the episode's key, then `Model::world_fields`
    int world_words = 0;
    int param_words = 0;
    int results_at = 0;
    int score_words = 0;
    int result_words = 0;  ///< that a world hands back: the scores, the fault, and mixed teams' own fitnesses
    int strands_at = 0;
    int cells_along = 0;  ///< the most along one axis, in a phase that sorts; 0 if none does
    int sort_cells = 0;
    int sort_totals_at = 0;
    int waiting_at = 0;
    int job_words = 0;
    std::vector<SpeciesLayout> species;
};

/// Whether a phase finds these neighbours by sorting them into cells, and so meets them by cell and then by id.
/// This changes the order of sums, so it depends on the scenario alone.
bool searches_by_cell(const Scenario& scenario, const AgentPhase& phase, const Sight& sight);

/// The species that a phase sorts: those, and its own.
std::set<std::size_t> sorted_species(const Scenario& scenario, const AgentPhase& phase);

/// State, then tallies.
Fields stored_fields(const Species& species);

}  // namespace shoal
