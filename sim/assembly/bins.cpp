#include "sim/assembly/bins.hpp"

#include <algorithm>

namespace shoal {

Bins add_bins(KernelText& kernel, const Scenario& scenario, const Layout& layout, const AgentPhase& phase,
              const Sight& sight, const std::string& gather, const Blanks& blanks, int scratch_at) {
    const bool has_whole_warp = layout.team * layout.worlds_per_block >= layout.warp;
    const int bins = has_whole_warp ? room_for_bins(scenario, layout, phase, sight) : 0;
    const int cards = bins > 0 ? room_for_cards(scenario, layout, phase, sight) : 0;
    const SpeciesLayout& others = layout.species[sight.species];
    const bool are_mortal = scenario.model->species[sight.species].mortal;
    const int first_carded = are_mortal ? 3 : 2;
    const Blanks own = {{"culls", bins > 0},
                        {"binning", gather},
                        {"bins_at", scratch_at},
                        {"others_are_mortal", are_mortal},
                        {"has_gaps", are_mortal || others.count % 32 != 0},
                        {"cards_at", cards > 0 ? scratch_at + bins : 0},
                        {"view_words", cards / 4},
                        {"first_carded", first_carded},
                        {"carded_words", std::min(others.words - first_carded, 2)}};
    if (bins == 0) return {own};

    const Blanks all = blanks + own +
                       Blanks{{"gather", gather},
                              {"lapse_at", layout.lapses_at.at(&sight)},
                              {"open", scenario.model->space.boundary == Space::Boundary::open}};
    add_glue(kernel.scope, "sim/glue/bins.h", all);
    for (const char* part : {"_bins", "_window"}) kernel.lower("sh_" + gather + part);
    kernel.text += fill("sim/kernel/bins.h", all);
    return {own, fmt::format("sh_{}_bin(whole_team); ", gather), bins + cards};
}

double most_near(const Layout& layout, int others, int pair_cost) {
    constexpr double cost_of_bins = 130;  // these are in machine instructions
    const double cost_of_finding = layout.culling == Culling::cards ? 10 : 13;
    constexpr double unevenness = 1.15;  // the lane with most to meet is another in each tile
    return std::max(pair_cost - cost_of_bins / others, 0.0) / (unevenness * (pair_cost + cost_of_finding));
}

}  // namespace shoal
