// How a scenario is laid on a device: the threads that share a world, and the words of its store.
#pragma once

#include <map>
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

/// A phase of no more agents is done by a few of a GPU block's threads for all its worlds.
constexpr int most_agents_regrouped = 16;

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
    int folded_at = 0;  ///< a second view of the positions; 0 for none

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
    Culling culling = Culling::none;
    int team = 1;  ///< threads to a world
    int worlds_per_block = 1;
    int warp = 1;
    int most_registers = 0;  ///< that a GPU's thread should have; 0 leaves it to the compiler

    bool store_is_on_chip = false;
    int store_words = 0;
    int world_at = 0;  ///< the episode's key, then `Model::world_fields`
    int world_words = 0;
    int param_words = 0;
    int results_at = 0;
    int score_words = 0;
    int result_words = 0;  ///< that a world hands back: the scores, the fault, and mixed teams' own fitnesses
    int scratch_at = 0;    ///< for one phase at a time: its strands of sums, or its terms and bins
    int cells_along = 0;   ///< the most along one axis, in a phase that sorts; 0 if none does
    int sort_cells = 0;
    int sort_totals_at = 0;
    int waiting_at = 0;
    int job_words = 0;
    std::vector<SpeciesLayout> species;
    std::map<const Sight*, int> lapses_at;  ///< of those that have bins (sim/kernel/bins.h)

    /// Not so the scalar build for a CPU, which takes each pair plainly, and is the reference for the others.
    [[nodiscard]] bool is_wide() const { return is_gpu || lanes > 1; }
    /// As CUDA and OpenCL do, whose SH_STRETCH is 4.
    [[nodiscard]] bool loads_runs() const { return warp > 1; }
    [[nodiscard]] int sheaf() const { return loads_runs() ? 128 : 32; }

private:
    Layout(const Scenario& scenario, const DeviceLimits& limits, Culling chosen);
    static Culling culling_that_fits(const Scenario& scenario, const DeviceLimits& limits);
    int reserve(int words);
    void reserve_for_searches(const Scenario& scenario, const DeviceLimits& limits);
};

/// Whether a phase reads these others in the folded view of periodic space too, which changes no result.
bool looks_at_folded(const Scenario& scenario, const Layout& layout, const AgentPhase& phase, const Sight& sight);

/// The room that it has for terms (sim/kernel/gather_few.h); 0 unless the phase's species is one of very few.
int room_for_terms(const Layout& layout, const AgentPhase& phase, const Sight& sight);

/// The room that it has for bins and for cards (sim/kernel/bins.h); 0 for none.
int room_for_bins(const Scenario& scenario, const Layout& layout, const AgentPhase& phase, const Sight& sight);
int room_for_cards(const Scenario& scenario, const Layout& layout, const AgentPhase& phase, const Sight& sight);

/// The species that a phase sorts: those, and its own.
std::set<std::size_t> sorted_species(const Scenario& scenario, const AgentPhase& phase);

/// State, then tallies.
Fields stored_fields(const Species& species);

}  // namespace shoal
