#include <cmath>

#include "tests/support/catch.hpp"
#include "tests/support/support.hpp"

namespace shoal::test {
namespace {

/// Agents that show what their controller makes of two inputs. The odd ones sit out step 1.
Scenario mirror(const Scratch& scratch, const std::string& controller) {
    scratch.write("m/model.yaml", R"(
space: {boundary: open}
params: {steps: 3}
species:
  a:
    count: 21
    state: {shown: vec2}
    own_fitness: rank
    tallies: {rank: int}
    inputs: {near: {min: 0, max: 4}, side: float}
    outputs: {turn: float, speed: {min: 0, max: 10}}
step: [{phase: p, species: a, controller: true}]
objectives: {fitness: maximise})");
    scratch.write("m/rules.h", R"(
bool p_when(const A* me, const World* world) { return me->id % 2 == 0 || world->step != 1; }
void p_sense(AInputs* in, const A* me) { *in = {0.25 * me->id, -0.5}; }
void p_act(A* me, const AOutputs* out) { me->shown = vec2(out->turn, out->speed); me->rank = -me->id; })");
    return experiment_from("model: " + scratch / "m", {"controllers.a=" + controller}).settings[0].scenario;
}

/// A tanh layer, whose genes are a row for each unit and then the biases.
std::vector<double> layer(const std::vector<double>& inputs, std::size_t units, const float*& gene) {
    std::vector<double> sums(units);
    for (double& sum : sums) {
        for (const double input : inputs) sum += *gene++ * input;
    }
    for (double& sum : sums) sum = std::tanh(sum + *gene++);
    return sums;
}

}  // namespace

TEST_CASE("an rnn is an Elman network, whose memory stands still while its agent sits out") {
    const Scratch scratch;
    const Scenario scenario = mirror(scratch, "{kind: rnn, hidden: [11, 3]}");
    const std::vector<float> genes = random_genes((2 + 11 + 1) * 11 + (11 + 3 + 1) * 3 + 4 * 2, 5);
    REQUIRE(genes.size() == scenario.controllers[0]->form().genes);
    const auto turn_after = [&](int agent, int thoughts) {
        std::vector<std::vector<double>> hidden = {std::vector<double>(11), std::vector<double>(3)};
        std::vector<double> values;
        for (int n = 0; n < thoughts; ++n) {
            const float* gene = genes.data();
            values = {0.25 * agent, -0.5};
            for (std::vector<double>& memory : hidden) {
                values.insert(values.end(), memory.begin(), memory.end());
                values = memory = layer(values, memory.size(), gene);
            }
            values = layer(values, 2, gene);
        }
        return values[0];
    };
    REQUIRE(std::abs(turn_after(3, 3) - turn_after(3, 2)) > 0.01);
    for (const auto& [label, device] : all_devices()) {
        INFO(label);
        const Episode episode(*device, scenario, only(genes));
        CHECK_THAT(episode.at(3, "shown_x", 2), near(turn_after(2, 3), 1e-3));
        CHECK_THAT(episode.at(3, "shown_x", 3), near(turn_after(3, 2), 1e-3));
    }
}

TEST_CASE("fuzzy rules do what their text says") {
    const Scratch scratch;
    const Scenario scenario = mirror(scratch, "{kind: fuzzy, rules: 3}");
    // Two conditions of an input and a set, a set for each output, and a weight. The last quarter of a set is none.
    const std::vector<float> genes = {0.1F, 0.1F, 0.9F, 0.1F, 0.6F, 1.0F, 1.0F,  //
                                      0.1F, 0.3F, 0.2F, 0.6F, 0.1F, 0.6F, 0.5F,  //
                                      0.1F, 0.9F, 0.9F, 0.9F, 0.9F, 0.3F, 0.25F};
    const std::vector<std::string> text = scenario.controllers[0]->explain({genes});
    REQUIRE(text.size() == 9);
    CHECK(text[0] == "always speed is medium (weight 0.25)");
    CHECK(text[1] == "if near is low and side is negative then turn is positive (weight 1)");
    CHECK(text[2] == "if near is medium then turn is negative and speed is high (weight 0.5)");
    CHECK(text[5] == "near: low 0, medium 2, high 4");
    for (const auto& [label, device] : all_devices()) {
        INFO(label);
        const Episode episode(*device, scenario, only(genes));
        // At 1.5, `near` is low by 0.25 and medium by 0.75; `side` is negative by 0.5.
        CHECK_THAT(episode.at(1, "shown_x", 6), near((0.25 - 0.375) / (0.25 + 0.375), 1e-6));
        CHECK_THAT(episode.at(1, "shown_y", 6), near((0.375 * 10 + 0.25 * 5) / (0.375 + 0.25), 1e-5));
        CHECK(episode.at(1, "shown_x", 20) == 0);  // beyond its range `near` is high, for which there is no rule
    }
}

TEST_CASE("each agent of a mixed team acts as it would in a team of its own genome", "[kernels]") {
    const std::string kind = GENERATE("mlp", "rnn", "vector", "fuzzy", "markov");
    const Scratch scratch;
    const Scenario clonal = mirror(scratch, "{kind: " + kind + "}");
    const Scenario mixed = mirror(scratch, "{team: mixed, kind: " + kind + "}");
    Population genomes = sample_genomes(mixed, 1)[0];
    for (std::size_t n = 0; kind == "markov" && n < genomes.size(); ++n) {
        for (std::size_t gate = 0; gate < 2 * n; ++gate) {
            std::ranges::copy(std::vector<std::uint8_t>{42, 213}, &genomes[n].bytes[300 * gate]);
            genomes[n].bytes[300 * gate + 12] = static_cast<std::uint8_t>(30 + gate % 2);
        }
    }
    const auto shown = [](const Episode& episode, int agent) {
        return std::vector{episode.at(1, "shown_x", agent), episode.at(3, "shown_x", agent),
                           episode.at(3, "shown_y", agent)};
    };
    std::vector<Episode> alone;
    for (const Genome& genome : genomes) alone.emplace_back(cpu(), clonal, std::vector<Population>(1, {genome}));
    const Lineup lineup(mixed, {genomes});
    const std::vector worlds(9, lineup.world(mixed, {}));
    for (const auto& [label, device] : all_devices()) {
        INFO(label << " " << kind);
        const Episode together(*device, mixed, {genomes});
        for (int agent = 0; agent < 21; ++agent) {
            CHECK(shown(together, agent) == shown(alone[static_cast<std::size_t>(agent) % alone.size()], agent));
        }
        const Scores scores = Evaluator(*device, {}).evaluate(Program(*device, mixed), worlds);
        REQUIRE(scores.own.size() == worlds.size() * 21);
        CHECK(scores.own.back() == -20);
    }
}

TEST_CASE("a mixed team that is sorted into cells keeps each agent's genome", "[kernels]") {
    const auto scenario = [](const char* team) {
        return experiment_from(
                   "{model: flock, params: {agents: 1100, steps: 1, radius: 0.05}, controllers.bird.hidden: []}",
                   {fmt::format("controllers.bird.team={}", team)})
            .settings[0]
            .scenario;
    };
    const Population genomes = sample_genomes(scenario("mixed"), 0)[0];
    const Episode alone(cpu(), scenario("clonal"), {{genomes[3]}});
    for (const auto& [label, device] : all_devices()) {
        INFO(label);
        const Episode together(*device, scenario("mixed"), {genomes});
        bool same = true;
        for (int agent = 3; agent < 1100; agent += 7) same &= together.at(1, "x", agent) == alone.at(1, "x", agent);
        CHECK(same);
    }
}

TEST_CASE("a retina's sectors are those of the angle, for any view") {
    const int sectors = GENERATE(1, 2, 5, 12, 32);
    const Scratch scratch;
    scratch.write("m/model.yaml", R"(
space: {boundary: open}
params: {steps: 1}
species: {a: {count: 4000, state: {bit: int, view: float}}}
step: [{phase: p, species: a}]
objectives: {fitness: maximise})");
    scratch.write("m/rules.h", fmt::format(R"(
void p_act(A* me, Random* rng) {{
    me->view = min(random_uniform(rng, 0.1, 7), 2 * PI);
    me->position = me->id < 4 ? vec2(me->id % 2 * -1.0, me->id / 2 * -0.0) : random_in_disc(rng);
    float retina[{}];
    retina_begin(retina, me->view);
    me->bit = retina_bit(me->position, retina);
}})",
                                           sectors));
    const Episode episode(cpu(), experiment_from("model: " + scratch / "m").settings[0].scenario);
    int wrong = 0;
    for (int agent = 4; agent < 4000; ++agent) {
        const double angle = std::atan2(episode.at(1, "y", agent), episode.at(1, "x", agent));
        const double place = (angle / episode.at(1, "view", agent) + 0.5) * sectors;
        const std::uint32_t expected = place > 0 && place < sectors ? 1U << static_cast<unsigned>(place) : 0;
        const bool is_on_an_edge = std::abs(place - std::round(place)) < 1e-3;
        wrong += is_on_an_edge || static_cast<std::int32_t>(expected) == episode.at(1, "bit", agent) ? 0 : 1;
    }
    CHECK(wrong == 0);
    for (const int at_the_eye : {0, 2}) CHECK(episode.at(1, "bit", at_the_eye) == 1 << sectors / 2);
}

}  // namespace shoal::test
