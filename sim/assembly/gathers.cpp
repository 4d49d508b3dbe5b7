#include "sim/assembly/gathers.hpp"

#include "sim/assembly/bins.hpp"
#include "sim/compiler/passes.hpp"
#include "sim/compiler/terms.hpp"

namespace shoal {
namespace {

/// Where every pair is looked at, a warp nearly always has a thread that takes a branch.
constexpr int worth_skipping_in_a_crowd = 64;
constexpr int fewest_others_split = 8;
constexpr int fewest_sought_on_a_cpu = 32;  ///< whose lanes read scattered words slowly
constexpr int run = 4;    ///< others that a GPU loads at once, and that are looked at again for the nearest
constexpr int tile = 32;  ///< others whose notes fill a word

/// The pairs that a GPU takes without a branch. Costly ones go in fewer, or a step overflows its instruction cache.
int batch_for(int pair_cost) {
    int batch = tile;
    while (batch > run && batch * pair_cost > 512) batch /= 2;
    return batch;
}

/// What a phase's gathers have done so far.
struct Progress {
    Gathers gathers = {};
    std::set<std::uint32_t> changed = {};  ///< words of what is seen
    std::string binning = {};              ///< the calls that make their bins
    int scratch_at = 0;                    ///< the first word that is free
};

class Gather {
public:
    Gather(KernelText& kernel, const Scenario& scenario, const Layout& layout, const AgentPhase& phase,
           const Sight& sight, Progress& progress)
        : kernel_(kernel),
          scenario_(scenario),
          layout_(layout),
          phase_(phase),
          sight_(sight),
          others_(layout.species[sight.species]),
          progress_(progress) {}

    void add(const std::string& name, Blanks blanks, bool may_prepare) {
        const Species& species = scenario_.model->species[sight_.species];
        const int room = may_prepare ? room_for_terms(layout_, phase_, sight_) : 0;
        // On a GPU one more branch for each pair costs more than the dead do.
        const bool may_be_dead = species.mortal && (layout_.loads_runs() || room > 0);
        blanks = blanks + Blanks{{"Other", type_name(species.name)},
                                 {"view", name + "_view"},
                                 {"others", others_.count},
                                 {"others_at", others_.agents_at},
                                 {"other_words", others_.words},
                                 {"others_capacity", others_.capacity},
                                 {"others_sorting_at", others_.sorting_at},
                                 {"own_species", sight_.species == phase_.species},
                                 {"warps_cross_worlds", layout_.team % layout_.warp != 0},
                                 {"may_be_dead", may_be_dead},
                                 {"skips_the_dead", species.mortal && !may_be_dead},
                                 {"limited", sight_.within.has_value()},
                                 {"within", quantity_source(sight_.within.value_or(0.0F))},
                                 {"see", sight_.see}};
        add_glue(kernel_.scope, "sim/glue/gather.h", blanks + Blanks{{"gather", name}});
        look_ = "sh_" + name;
        progress_.gathers.calls += fmt::format("sh_{}(team, work, me, world, first); ", name);
        if (scenario_.searches_by_cell(sight_)) {
            add_looks(name, {});
            kernel_.text += fill("sim/kernel/gather_near.h", blanks + Blanks{{"gather", name}});
        } else if (room == 0 || !add_for_few(name, room, blanks)) {
            add_for_many(name, blanks);
        }
    }

private:
    bool add_for_few(const std::string& name, int room, const Blanks& blanks) {
        const int most = room / (layout_.species[phase_.species].count * others_.capacity);
        const auto terms =
            compiler::split_into_terms(kernel_.function(look_ + "_unless_me"), look_, most, progress_.changed);
        if (!terms) return false;
        kernel_.add(name, terms->lowered);
        progress_.changed.insert(terms->lowered.changed_words.begin(), terms->lowered.changed_words.end());
        const int terms_at = std::exchange(progress_.scratch_at, progress_.scratch_at + room);
        kernel_.text += fill("sim/kernel/gather_few.h",
                             blanks + Blanks{{"gather", name}, {"terms", terms->count}, {"terms_at", terms_at}});
        progress_.gathers.preparation += fmt::format("sh_{}_prepare(whole_team); ", name);
        return true;
    }

    void add_for_many(const std::string& name, Blanks blanks) {
        const Bins bins = add_bins(kernel_, scenario_, layout_, phase_, sight_, name, blanks, progress_.scratch_at);
        blanks = blanks + bins.blanks;
        progress_.binning += bins.call;
        progress_.scratch_at += bins.words;
        if (looks_at_folded(scenario_, layout_, phase_, sight_)) {
            progress_.gathers.preparation +=
                fmt::format("sh_fold_{}s(whole_team); ", type_name(scenario_.model->species[sight_.species].name));
        }
        kernel_.lower(look_ + "_view");
        const bool splits = layout_.is_wide() && !phase_.serial && others_.count >= fewest_others_split;
        const bool seeks = splits && (layout_.is_gpu || others_.count >= fewest_sought_on_a_cpu);
        const int pick_cost = layout_.lanes == 8 ? 7 : 2;  // as sh_pick is in backends/openmp/simd_lanes.h
        const compiler::Passes passes = add_looks(name, {splits, seeks, pick_cost});
        if (most_noted(passes) < tile) {
            const std::string unsifted = name + "_unsifted";
            add_frame(unsifted, add_looks(unsifted, {.seeks = seeks}), blanks);
        }
        add_frame(name, passes, blanks);
    }

    /// In the first tile, beyond which it pays to start again without sifting. A whole tile if it hardly ever would.
    [[nodiscard]] int most_noted(const compiler::Passes& passes) const {
        if (passes.sifted_words.empty()) return tile;
        const double first = std::min(others_.count, tile);
        const double share =
            (passes.unsifted_cost - passes.lowered.cost * (1 - first / others_.count)) / passes.visit_cost;
        return share > 0.75 ? tile : static_cast<int>(share * first);
    }

    /// What an agent does for one other: in passes, if any are allowed and worth it.
    compiler::Passes add_looks(const std::string& name, compiler::PassesAllowed allowed) {
        const auto add = [&](compiler::Lowered lowered) {
            progress_.changed.insert(lowered.changed_words.begin(), lowered.changed_words.end());
            return kernel_.add(name, std::move(lowered));
        };
        if (auto passes = compiler::split_into_passes(kernel_.function(look_ + "_unless_me"), "sh_" + name, allowed)) {
            add(passes->lowered);
            return *passes;
        }
        const int worth_skipping =
            layout_.is_gpu && !sight_.within ? worth_skipping_in_a_crowd : compiler::usually_worth_skipping;
        const auto add_whole = [&](const char* variant) {
            return add(compiler::lower(kernel_.function(look_ + variant), worth_skipping, "sh_" + name + variant));
        };
        add_whole("_unless_me");
        return {add_whole("_one"), {}, {}};
    }

    void add_frame(const std::string& name, const compiler::Passes& passes, const Blanks& blanks) {
        const int batch = layout_.is_gpu ? batch_for(passes.lowered.cost) : tile / 2;
        const bool crosses = layout_.team % layout_.warp != 0;
        const bool always_tests = others_.count <= layout_.warp * layout_.lanes + (crosses ? 2 * batch : 0) ||
                                  (crosses && others_.rounds > 1) || phase_.serial ||
                                  !sorted_species(scenario_, phase_).empty();
        const int tiles = (others_.count + tile - 1) / tile;
        const Blanks all =
            blanks +
            Blanks{{"gather", name},
                   {"sifts", !passes.sifted_words.empty()},
                   {"sifted_words", passes.sifted_words.size()},
                   {"sifted", initialiser_of(passes.sifted_words)},
                   {"may_give_up", most_noted(passes) < tile},
                   {"most_noted", most_noted(passes)},
                   {"seeks", !passes.sought_words.empty()},
                   {"batch", batch},
                   {"run", layout_.loads_runs() || !passes.sought_words.empty() ? run : 1},
                   {"hides_self", layout_.is_gpu && sight_.within},
                   {"folds", looks_at_folded(scenario_, layout_, phase_, sight_)},
                   {"to_folded", others_.folded_at - others_.agents_at},
                   {"near_in_1024", static_cast<int>(1024 * most_near(layout_, others_.count, passes.lowered.cost))},
                   {"always_tests", always_tests},
                   {"queued_tiles", layout_.is_gpu && tiles > 2 ? std::min(tiles, tile) : 1}};
        kernel_.text +=
            fill("sim/kernel/gather.h", all + Blanks{{"later_passes", fill("sim/kernel/gather_passes.h", all)},
                                                     {"culling", fill("sim/kernel/gather_culled.h", all)}});
    }

    KernelText& kernel_;
    const Scenario& scenario_;
    const Layout& layout_;
    const AgentPhase& phase_;
    const Sight& sight_;
    const SpeciesLayout& others_;
    Progress& progress_;
    std::string look_;  ///< how the glue's names start
};

}  // namespace

Gathers add_gathers(KernelText& kernel, const Scenario& scenario, const Layout& layout, const AgentPhase& phase,
                    const std::string& phase_name, const Blanks& blanks, bool begin_sends) {
    Progress progress{.scratch_at = layout.scratch_at};
    for (const Sight& sight : phase.sees) {
        const std::string name =
            fmt::format("{}_gather_{}", phase_name, type_name(scenario.model->species[sight.species].name));
        Gather(kernel, scenario, layout, phase, sight, progress).add(name, blanks, !begin_sends);
    }
    if (!progress.gathers.preparation.empty()) progress.gathers.preparation += "SH_SYNC(); ";
    progress.gathers.preparation.insert(0, progress.binning);
    return progress.gathers;
}

}  // namespace shoal
