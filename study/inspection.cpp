#include "study/inspection.hpp"

#include <algorithm>
#include <cmath>

#include "ga/variation.hpp"
#include "sim/agent_table.hpp"
#include "sim/evaluator.hpp"
#include "study/tables.hpp"

namespace shoal {
namespace {

constexpr double agent_steps_inspected = 2e6;
constexpr double most_pairs = 2e9;
constexpr std::size_t most_sampled = 7;  ///< for a mixed team
constexpr int narrow_count = 4;          ///< a quarter of the widest registers

/// The scores and the last state, as text.
std::string outcome(Device& device, const World& world) {
    const Scenario& scenario = *world.scenario;
    const Program program(device, scenario);
    std::string state;
    const Scores scores = Evaluator(device, {}).observe(program, world, [&](int step, std::span<float> store) {
        if (step == scenario.steps) state = trajectory_rows(*scenario.model, program.layout, step, store);
        return true;
    });
    return number_cells(scores.values) + "\n" + state;
}

std::string find_nan(const Model& model, const Layout& layout, std::span<const float> store) {
    const auto is_nan = [&](const Word& word, int at) {
        return !word.is_integer && std::isnan(store[static_cast<std::size_t>(at)]);
    };
    for (std::size_t species = 0; species < model.species.size(); ++species) {
        const SpeciesLayout& part = layout.species[species];
        const std::vector<Word> words = words_of(stored_fields(model.species[species]));
        for (int agent = 0; agent < part.count; ++agent) {
            int at = part.agents_at + agent;
            for (const Word& word : words) {
                if (is_nan(word, at))
                    return fmt::format("{} {}, field {}", model.species[species].name, agent, word.member);
                at += part.capacity;
            }
        }
    }
    int at = layout.world_at + job::key_words;
    for (const Word& word : words_of(model.world_fields())) {
        if (is_nan(word, at++)) return "the world, field " + word.member;
    }
    return "";
}

/// Runs a kernel that does one phase at a time, so that the store can be seen between them.
std::string first_nan(Device& device, World world) {
    const Model& model = *world.scenario->model;
    const int steps = world.scenario->steps;
    std::vector<std::pair<int, std::size_t>> turns;  // a step, and a place in `phases`
    for (std::size_t n = 0; n < model.setup.size(); ++n) turns.emplace_back(0, n);
    for (int step = 0; step < steps; ++step) {
        for (std::size_t n = 0; n < model.step.size(); ++n) turns.emplace_back(step, model.setup.size() + n);
    }
    for (std::size_t n = 0; n < model.finish.size(); ++n)
        turns.emplace_back(steps, model.setup.size() + model.step.size() + n);

    Scenario stepwise = *world.scenario;
    stepwise.steps = static_cast<int>(turns.size());
    stepwise.phase_by_phase = true;
    world.scenario = &stepwise;
    const Program program(device, stepwise);
    const std::vector<const Phase*> phases = model.phases();
    std::string found;
    Evaluator(device, {}).observe(program, world, [&](int done, std::span<float> store) {
        const auto next = static_cast<std::size_t>(done);
        const std::string place = next > 0 && found.empty() ? find_nan(model, program.layout, store) : "";
        if (!place.empty()) {
            const auto [step, phase] = turns[next - 1];
            const bool in_step = phase >= model.setup.size() && step < steps;
            const std::string outside = step == 0 ? "set-up" : "the finish";
            found = fmt::format("{}, phase {}, {}", in_step ? fmt::format("step {}", step) : outside,
                                phases[phase]->name, place);
        }
        const bool goes_on = found.empty() && next < turns.size();
        store[store_word::chosen_phase] = goes_on ? static_cast<float>(turns[next].second) : -1;
        store[store_word::chosen_step] = goes_on ? static_cast<float>(turns[next].first) : 0;
        return goes_on;
    });
    return found;
}

std::vector<std::string> narrow_phases(const Scenario& scenario) {
    std::vector<std::string> notes;
    for (const Phase& phase : scenario.model->step) {
        const auto* work = std::get_if<AgentPhase>(&phase.work);
        if (work != nullptr && work->serial) {
            notes.push_back(phase.name + " (serial)");
        } else if (work != nullptr && scenario.counts[work->species] <= narrow_count) {
            notes.push_back(fmt::format("{} ({} {})", phase.name, scenario.counts[work->species],
                                        scenario.model->species[work->species].name));
        }
    }
    return notes;
}

}  // namespace

std::vector<Population> sample_genomes(const Scenario& scenario, std::size_t number) {
    std::vector<Population> genomes(scenario.controllers.size());
    for (std::size_t species = 0; species < genomes.size(); ++species) {
        if (!scenario.controllers[species]) continue;
        const GenomeForm form = scenario.controllers[species]->form();
        Settings settings{{{"genome", genome_kind(form)}, {"initial.sigma", 0.5F}}};
        settings.fill(RandomGenomes::options());
        const RandomGenomes random(settings, form);
        genomes[species].resize(std::min(scenario.seats(species), most_sampled));
        const Luck luck{0, static_cast<std::uint32_t>(number), static_cast<std::uint32_t>(species)};
        for (std::size_t n = 0; n < genomes[species].size(); ++n) random(genomes[species][n], luck.of(n));
    }
    return genomes;
}

Inspection inspect(const Scenario& scenario, Device& device, Device& scalar_cpu) {
    const double agents = scenario.agent_steps() / scenario.steps + 1;
    Scenario shortened = scenario;
    shortened.steps = static_cast<int>(std::clamp<double>(
        std::min(agent_steps_inspected / (agents + 20), most_pairs / (agents * agents)), 1, scenario.steps));
    const Lineup lineup(scenario, sample_genomes(scenario, 0));
    const World world = lineup.world(shortened, {});
    return {shortened.steps, first_nan(scalar_cpu, world), outcome(device, world) == outcome(scalar_cpu, world),
            narrow_phases(scenario)};
}

}  // namespace shoal
