#include "sim/assembly/kernel_source.hpp"

#include <algorithm>

#include "core/hash.hpp"
#include "sim/assembly/gathers.hpp"

namespace shoal {
namespace {

/// Those of the words that are stored, as the templates take them.
Blanks changes_of(std::vector<std::uint32_t> words, int stored_words) {
    std::erase_if(words, [&](std::uint32_t word) { return word >= static_cast<std::uint32_t>(stored_words); });
    return {{"changes", words.size()}, {"changed", initialiser_of(words)}};
}

std::string output_scaling(const Species& species) {
    std::string text;
    for (const Word& word : words_of(species.outputs)) {
        const auto [low, high] = word.range;
        if (low == -1 && high == 1) continue;
        text += fmt::format("out->{0} = clamp(mix({1}, {2}, 0.5f + 0.5f * out->{0}), {1}, {2}); ", word.member,
                            quantity_source(low), quantity_source(high));
    }
    return text;
}

/// Each part of a kernel is two templates: glue, in the rule language, that calls the user's functions for one
/// agent, and a frame, in the kernel dialect, that takes a team through all the agents.
class Assembler {
public:
    Assembler(const Scenario& scenario, const Layout& layout)
        : scenario_(scenario), model_(*scenario.model), layout_(layout), kernel_{parse_rules(model_, layout.species)} {}

    std::string run() {
        for (const char* name : {"sh_activate", "sh_find_offset", "sh_fold_position"}) kernel_.lower(name);
        std::string create;
        for (std::size_t species = 0; species < model_.species.size(); ++species) create += add_species(species);
        std::string setup = add_phases(model_.setup);
        regroups_ = layout_.is_gpu && !scenario_.phase_by_phase;
        std::string step = add_phases(model_.step);
        regroups_ = false;
        std::string finish = add_phases(model_.finish);
        if (scenario_.phase_by_phase) {
            setup = finish = "";
            step = fmt::format("sh_team own = *team; own.step = (int)own.store[{}]; team = &own; ",
                               store_word::chosen_step);
            for (std::size_t n = 0; n < phase_calls_.size(); ++n) {
                step += fmt::format("if (own.store[{}] == {}) {}", store_word::chosen_phase, n, phase_calls_[n]);
            }
        }
        return constants() + fill("sim/kernel/team.h") + (layout_.sort_cells > 0 ? fill("sim/kernel/sorting.h") : "") +
               kernel_.text +
               fill("sim/kernel/episode.h",
                    {{"create", create}, {"setup", setup}, {"step", step}, {"finish", finish}, {"report", report_}});
    }

private:
    [[nodiscard]] std::string constants() const {
        constexpr int registers_in_a_unit = 65536;  // of every NVIDIA card
        const int threads_in_warps =
            (layout_.team * layout_.worlds_per_block + layout_.warp - 1) / layout_.warp * layout_.warp;
        const Blanks constants = {
            {"TEAM", layout_.team},
            {"WARP", layout_.warp},
            {"RESIDENT_BLOCKS",
             layout_.most_registers == 0 ? 0 : registers_in_a_unit / layout_.most_registers / threads_in_warps},
            {"DIMENSIONS", model_.space.dimensions},
            {"WORLDS_PER_BLOCK", layout_.worlds_per_block},
            {"BLOCK_THREADS", layout_.team * layout_.worlds_per_block},
            {"STORE_IS_ON_CHIP", layout_.store_is_on_chip},
            {"STORE_WORDS", layout_.store_words},
            {"WORLD_AT", layout_.world_at},
            {"WORLD_WORDS", layout_.world_words},
            {"KEY_WORDS", job::key_words},
            {"PARAM_WORDS", layout_.param_words},
            {"RESULTS_AT", layout_.results_at},
            {"RESULT_WORDS", layout_.result_words},
            {"SCORE_WORDS", layout_.score_words},
            {"STEPS_AT", store_word::steps},
            {"STRANDS_AT", layout_.scratch_at},
            {"IS_GPU", layout_.is_gpu},
            {"CHANGED_AT", store_word::changed},
            {"SORT_CELLS", layout_.sort_cells},
            {"SORT_TOTALS_AT", layout_.sort_totals_at},
            {"WAITING_AT", layout_.waiting_at},
            {"JOB_WORDS", layout_.job_words},
            {"JOB_STEPS", job::steps},
            {"JOB_PARAMS", job::params},
            {"BEGINS", stage::begins},
            {"ENDS", stage::ends},
            {"FULL", Launch::full},
            {"CAN_FAULT", kernel_.can_fault}};
        std::string text;
        for (const Blank& constant : constants) text += fmt::format("#define SH_{} {}\n", constant.name, constant.text);
        return text;
    }

    [[nodiscard]] Blanks blanks_of(std::size_t species) const {
        return species_blanks(model_.species[species], layout_.species[species]);
    }

    /// This and the functions below return the statements that call what they added.
    std::string add_species(std::size_t index) {
        const Species& species = model_.species[index];
        const std::string agent = type_name(species.name);
        kernel_.lower("sh_create_" + agent);
        kernel_.text += fill("sim/kernel/species.h", blanks_of(index));
        for (std::size_t inbox = 0; inbox < species.inboxes.size(); ++inbox) {
            kernel_.lower("sh_deliver_" + species.inboxes[inbox].function);
            kernel_.text += fill("sim/kernel/inbox.h", inbox_blanks(species, layout_.species[index], inbox));
        }
        return fmt::format("sh_create_{}s(team); ", agent) + (species.has_controller() ? add_controller(index) : "");
    }

    std::string add_controller(std::size_t index) {
        const Species& species = model_.species[index];
        const SpeciesLayout& part = layout_.species[index];
        const std::string agent = type_name(species.name);
        const std::string name = "sh_think_" + agent;
        const std::vector<Word> words = words_of(stored_fields(species));
        const auto own = std::ranges::find(words, species.own_fitness, &Word::member);
        const Blanks blanks = blanks_of(index) + Blanks{{"think", name},
                                                        {"mixed", part.mixed},
                                                        {"brain_at", part.brain_at},
                                                        {"stored_brain_words", part.stored_brain_words()},
                                                        {"memory_word", words.size()},
                                                        {"ids_may_be_scattered", part.sorting_at > 0},
                                                        {"own_fitness_word", own - words.begin()},
                                                        {"own_fitness_is_integer", part.mixed && own->is_integer}};
        kernel_.text += fill("sim/kernel/brain.h", blanks);
        const auto add_rules = [&](std::string_view path, const Blanks& all) {
            add_glue(kernel_.scope, path, all);
            kernel_.lower(name);
        };
        scenario_.controllers[index]->define(
            {name, blanks, add_rules, [&](const std::string& source) { kernel_.text += source; }, layout_.is_gpu});
        if (part.mixed) report_ += fmt::format("sh_report_{}s(team, results + {}); ", agent, part.own_results_at);
        return fmt::format("sh_install_{}_brains(team, job[{}]); ", agent, job::brains + static_cast<int>(index));
    }

    std::string add_phases(const std::vector<Phase>& phases) {
        std::string calls;
        for (const Phase& phase : phases) {
            const std::string name = "phase_" + type_name(phase.name);
            // Draws follow a phase's name, not its place, so adding a phase leaves the others' luck alone.
            const Blanks blanks = {{"phase", name},
                                   {"stream", fmt::format("{}u", hash_word(phase.name))},
                                   {"Seen", type_name(phase.name, "Seen")},
                                   {"Sums", type_name(phase.name, "Sums")},
                                   {"dimensions", model_.space.dimensions},
                                   {"periodic", model_.space.boundary == Space::Boundary::periodic},
                                   {"vec", fmt::format("vec{}", model_.space.dimensions)}};
            kernel_.calls.clear();
            const auto* work = std::get_if<AgentPhase>(&phase.work);
            if (work != nullptr) {
                add_phase(*work, name, blanks + blanks_of(work->species));
            } else {
                add_phase(std::get<WorldPhase>(phase.work), name, blanks);
                if (!deliveries().empty())
                    refuse_at(phase.where, "{}: only agents can send, not the world", phase.name);
            }
            calls += phase_calls_.emplace_back(
                fmt::format("sh_{}{}(team); ", name, work != nullptr && work->until_stable ? "_until_stable" : ""));
        }
        return calls;
    }

    /// For the inboxes that the current phase sends to.
    [[nodiscard]] std::string deliveries() const {
        std::string calls;
        for (const Species& species : model_.species) {
            for (const Inbox& inbox : species.inboxes) {
                if (kernel_.calls.contains(inbox.function))
                    calls += fmt::format("sh_deliver_all_{}(whole_team); ", inbox.function);
            }
        }
        return calls;
    }

    std::string add_sorting(const AgentPhase& phase, const std::string& name, const Blanks& blanks) {
        const std::set<std::size_t> sorted = sorted_species(scenario_, phase);
        if (sorted.empty()) return "";
        std::string reach = "0.0f";
        for (const Sight& sight : phase.sees) {
            if (scenario_.searches_by_cell(sight))
                reach = fmt::format("max({}, {})", reach, quantity_source(*sight.within));
        }
        add_glue(kernel_.scope, "sim/glue/cells.h",
                 blanks + Blanks{{"reach", reach},
                                 {"most_cells", layout_.cells_along},
                                 {"open", model_.space.boundary == Space::Boundary::open}});
        for (const char* part : {"_shape", "_cell", "_offset_across"}) kernel_.lower("sh_" + name + part);
        std::string calls;
        for (const std::size_t species : sorted) {
            kernel_.text += fill("sim/kernel/sort_species.h", blanks_of(species) + Blanks{{"phase", name}});
            calls += fmt::format("sh_{}_sort_{}(team, world); ", name, type_name(model_.species[species].name));
        }
        return calls;
    }

    /// For `sh_regroup`.
    [[nodiscard]] int busy_threads(const AgentPhase& phase) const {
        if (!regroups_ || phase.until_stable) return 0;
        const int agents = phase.serial ? 1 : layout_.species[phase.species].count;
        return agents <= most_agents_regrouped ? agents : 0;
    }

    void add_phase(const AgentPhase& phase, const std::string& name, Blanks blanks) {
        const Species& species = model_.species[phase.species];
        const SpeciesLayout& part = layout_.species[phase.species];
        const std::string sorting = add_sorting(phase, name, blanks);
        const bool lanes_are_full =
            layout_.lanes == 1 || (part.count % layout_.lanes == 0 && !phase.serial && sorting.empty());
        const bool scales = phase.thinks && scenario_.controllers[phase.species]->needs_scaling();
        blanks = blanks + Blanks{{"always_due", lanes_are_full && !species.mortal && phase.when.empty()},
                                 {"work_words", 1 + words_of(phase.seen).size()},
                                 {"when", phase.when.empty() ? "true" : phase.when},
                                 {"begin", phase.begin},
                                 {"sense", phase.sense},
                                 {"scale_outputs", scales ? output_scaling(species) : ""},
                                 {"act", phase.act},
                                 {"moves", !species.grid}};
        add_glue(kernel_.scope, "sim/glue/agent_phase.h", blanks);
        kernel_.lower("sh_" + name + "_begin");
        const bool begin_sends = !deliveries().empty();
        kernel_.lower("sh_" + name + "_sense");
        std::vector<std::uint32_t> changed = kernel_.lower("sh_" + name + "_act").changed_words;
        for (int word = part.words - part.memory_words; phase.thinks && word < part.words; ++word) {
            changed.push_back(static_cast<std::uint32_t>(word));
        }
        const Gathers gathers = add_gathers(kernel_, scenario_, layout_, phase, name, blanks, begin_sends);
        const bool looks_at_own = std::ranges::count(phase.sees, phase.species, &Sight::species) > 0;
        blanks = blanks + changes_of(changed, part.words) +
                 Blanks{{"gathers", gathers.calls},
                        {"thinks", phase.thinks},
                        {"busy_threads", busy_threads(phase)},
                        {"serial", phase.serial},
                        {"until_stable", phase.until_stable},
                        {"sorts", !sorting.empty()},
                        {"preparation", sorting + gathers.preparation},
                        {"looks_at_own_species", looks_at_own || kernel_.calls.contains(species.name + "_at")},
                        {"sends", !deliveries().empty()},
                        {"deliveries", deliveries()}};
        kernel_.text += fill("sim/kernel/agent_phase.h", blanks);
        if (phase.until_stable) kernel_.text += fill("sim/kernel/until_stable.h", blanks);
    }

    void add_phase(const WorldPhase& phase, const std::string& name, Blanks blanks) {
        blanks = blanks + blanks_of(phase.over.value_or(0)) +
                 Blanks{{"sum_words", words_of(phase.sums).size()},
                        {"regroups", regroups_},
                        {"add", phase.add},
                        {"update", phase.update}};
        add_glue(kernel_.scope, "sim/glue/world_phase.h", blanks);
        kernel_.lower("sh_" + name + "_add");
        kernel_.lower("sh_" + name + "_join");
        const compiler::Lowered update = kernel_.lower("sh_" + name + "_update");
        kernel_.text +=
            fill("sim/kernel/world_phase.h", blanks + changes_of(update.changed_words, layout_.world_words));
    }

    const Scenario& scenario_;
    const Model& model_;
    const Layout& layout_;
    KernelText kernel_;
    std::vector<std::string> phase_calls_;
    std::string report_;
    bool regroups_ = false;  ///< only the phases of a step do
};

}  // namespace

std::string kernel_source(const Scenario& scenario, const Layout& layout) {
    return Assembler(scenario, layout).run();
}

}  // namespace shoal
