#include <cmath>
#include <numeric>
#include <random>

#include "core/environment.hpp"
#include "core/text.hpp"
#include "study/devices.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/support.hpp"

namespace shoal::test {
namespace {

/// Random bytes with six gates among them.
Genome markov_genome(std::uint32_t seed) {
    std::mt19937 luck(seed);
    std::vector<std::uint8_t> bytes(3000);
    for (std::uint8_t& byte : bytes) byte = static_cast<std::uint8_t>(luck());
    for (std::size_t start = 0; start < 2400; start += 400) {
        bytes[start] = 42;
        bytes[start + 1] = 213;
        bytes[start + 12] = static_cast<std::uint8_t>(30 + start / 400 % 2);  // so that it moves
    }
    return {{}, bytes};
}

struct Batch {
    /// `params` may go on, after a bar, with the experiment's controllers.
    Batch(const std::string& model, const std::string& params, std::uint32_t count) {
        const std::vector<std::string_view> parts = split(params, '|');
        const std::string_view usual = model == "confusion" ? "prey.kind: markov, predator.kind: markov" : "";
        experiment = experiment_from(fmt::format("{{model: {}, params: {{{}}}, controllers: {{{}}}}}", model, parts[0],
                                                 parts.size() > 1 ? parts[1] : usual));
        for (std::uint32_t n = 0; n < count; ++n) {
            genomes.push_back(sample_genomes(scenario(), n));
            if (model == "confusion") genomes.back() = {{markov_genome(2 * n)}, {markov_genome(2 * n + 1)}};
            worlds.push_back(lineups.emplace_back(scenario(), genomes.back()).world(scenario(), {n}));
        }
    }
    [[nodiscard]] const Scenario& scenario() const { return experiment.settings[0].scenario; }

    Experiment experiment;
    std::vector<std::vector<Population>> genomes;
    std::vector<Lineup> lineups;
    std::vector<World> worlds;
};

void check_same_bits(const Batch& batch) {
    const Scores scores = Evaluator(cpu(), {}).evaluate(Program(cpu(), batch.scenario()), batch.worlds);
    const std::string trajectory = Episode(cpu(), batch.scenario(), batch.genomes[0]).trajectory();
    CHECK_THAT(trajectory, !has("nan"));
    for (const auto& [label, device] : all_devices()) {
        INFO(label);
        CHECK(Evaluator(*device, {}).evaluate(Program(*device, batch.scenario()), batch.worlds).values ==
              scores.values);
        const bool same_trajectory = Episode(*device, batch.scenario(), batch.genomes[0]).trajectory() == trajectory;
        CHECK(same_trajectory);
    }
}

}  // namespace

TEST_CASE("every shipped model gives the same bits on every device, at awkward sizes") {
    const auto [model, params] = GENERATE(table<std::string, std::string>({
        {"vicsek", "agents: 1, steps: 9, burn_in: 2"},
        {"vicsek", "agents: 9001, size: 47, steps: 12, burn_in: 2"},
        {"vicsek", "agents: 301, steps: 40, burn_in: 2"},
        {"couzin", "agents: 37, steps: 200, burn_in: 50"},
        {"aggregation", "agents: 11, start_size: 80, steps: 300"},
        {"predation", "agents: 67, tactic: mixed, predator_start: 70, rest: 3, steps: 200"},
        {"boids", "agents: 31, steps: 40"},
        {"confusion", "agents: 49, size: 60, start_size: 50, start_gap: 4, crowd_radius: 8, steps: 200"},
        {"foraging", "agents: 33, cells: 19, size: 19, pile_distance: 5, steps: 80"},
    }));
    INFO(model << ": " << params);
    check_same_bits(Batch(model, params, 9));
}

TEST_CASE("each shipped model runs briefly for a race or memory checker", "[.races]") {
    const auto [model, params] = GENERATE(table<std::string, std::string>({
        {"flock", "agents: 37, steps: 2"},
        {"flock", "agents: 64, steps: 2"},
        {"flock", "agents: 9, steps: 2 | bird: {kind: rnn, hidden: [3], team: mixed}"},
        {"flock", "agents: 9, steps: 2 | bird: {kind: fuzzy, rules: 3}"},
        {"vicsek", "agents: 1030, size: 19, steps: 2, burn_in: 0"},
        {"vicsek", "agents: 260, steps: 2, burn_in: 0"},
        {"couzin", "agents: 9, steps: 2, burn_in: 0"},
        {"aggregation", "agents: 9, start_size: 50, steps: 2"},
        {"predation",
         "agents: 9, tactic: dispersing, start_size: 6, predator_start: 4, strike_distance: 30, rest: 0, "
         "confusion_radius: 0, steps: 4"},
        {"boids", "agents: 9, steps: 2 | boid: {hidden: [21, 18]}"},
        {"confusion", "agents: 9, size: 9, start_size: 6, start_gap: 1, cool_down: 0, condition: control, steps: 4"},
        {"foraging", "agents: 9, cells: 6, size: 6, pile_distance: 1, steps: 3"},
    }));
    INFO(model << ": " << params);
    const Batch batch(model, params, 2);
    const Scores expected = Evaluator(cpu(), {}).evaluate(Program(cpu(), batch.scenario()), batch.worlds);
    const ChosenDevice chosen = named_devices(environment("SHOAL_TEST_DEVICE", "opencl"), 0).devices.front();
    const Program program(*chosen.device, batch.scenario());
    for (const double launch_seconds : {1e9, 1e-12}) {  // in one launch, and pausing after each step
        CHECK(Evaluator(*chosen.device, {.launch_seconds = launch_seconds}).evaluate(program, batch.worlds).values ==
              expected.values);
    }
}

TEST_CASE("the shipped models are free of races under Oclgrind") {
    // Oclgrind exits with 0 after a race, so its log is what counts. It lacks some of what the optimiser emits.
    const Scratch scratch;
    const Finished checked = Process({"oclgrind", "--data-races", "--uniform-writes", "--check-api", "--build-options",
                                      "-cl-opt-disable", "--max-wgsize", "256", "--local-mem-size", "32768", "--log",
                                      scratch / "log", build_folder() / "shoal_tests", "[races]"})
                                 .wait();
    CHECK_THAT(checked.output, has("All tests passed"));
    const std::string log = read_file(scratch / "log");
    INFO(log.substr(0, 2000));
    CHECK(log.empty());
}

TEST_CASE("foraging neither makes nor loses food, however many ants reach for it") {
    const Batch batch("foraging", "agents: 200, pile_distance: 3, portions: 2, steps: 100", 1);
    const Episode episode(cpu(), batch.scenario(), batch.genomes[0]);
    double stocked = 0;
    for (int patch = 0; patch < 32 * 32; ++patch) stocked += episode.at(0, "food", patch, 1);
    CHECK(episode.scores[1] > 0);
    CHECK(episode.scores[1] + episode.scores[2] + episode.scores[3] == stocked);
}

TEST_CASE("a markov brain remembers in its nodes, and picks columns in proportion to their weights") {
    const Scratch scratch;
    scratch.write("m/model.yaml", R"(
space: {boundary: open}
params: {steps: 4}
species: {a: {count: 1000, state: {out: vec2}, inputs: [pulse], outputs: {v: vec2}}}
step: [{phase: p, species: a, controller: true}]
objectives: {fitness: maximise})");
    scratch.write("m/rules.h", R"(
void p_sense(AInputs* in, const World* world) { in->pulse = world->step == 0; }
void p_act(A* me, const AOutputs* out) { me->out = out->v; })");
    const auto gate = [](float from, float to, std::vector<float> weights) {
        std::vector<float> bytes = {42, 213, 0, 0, 0, 0, 0, 0, from, 0, 0, 0, to};
        bytes.resize(24);
        bytes.insert(bytes.end(), weights.begin(), weights.end());
        return bytes;
    };
    // The pulse goes from node 0 through node 7 to node 31. The gate to node 30 wraps round the genome's end.
    std::vector<float> genome = gate(5, 30 + 32, {30, 90, 0, 0});
    for (const auto& more : {gate(0, 7, {255, 0, 0, 255}), gate(7, 31, {255, 0, 0, 255})})
        genome.insert(genome.end(), more.begin(), more.end());
    std::rotate(genome.begin(), genome.begin() + 1, genome.end());

    const Experiment experiment = experiment_from("model: " + scratch / "m", {"controllers.a.kind=markov"});
    const Scenario& scenario = experiment.settings[0].scenario;
    const Episode episode(cpu(), scenario, {Population{scenario.controllers[0]->genome_from(genome, {})}});
    const auto share = [&](int step, const char* column) {
        Mean mean;
        for (int agent = 0; agent < 1000; ++agent) mean.add(static_cast<float>(episode.at(step, column, agent)));
        return mean.value();
    };
    CHECK(share(1, "out_y") < 0.03);
    CHECK(share(2, "out_y") > 0.97);
    CHECK(share(3, "out_y") < 0.03);
    CHECK_THAT(share(3, "out_x"), near(0.75, 0.055));
    CHECK_THAT(refusal([&] { (void)scenario.controllers[0]->genome_from({1, 256}, {"g"}); }), has("256 is not a byte"));
}

TEST_CASE("a markov gate of four inputs and outputs draws each of its 16 columns as often as its weight says") {
    constexpr int agents = 60'000;
    const Scratch scratch;
    scratch.write("m/model.yaml", fmt::format(R"(
space: {{boundary: open}}
params: {{steps: 1}}
species: {{a: {{count: {}, state: {{column: int}}, inputs: {{bits: "float[4]"}}, outputs: {{bits: "float[4]"}}}}}}
step: [{{phase: p, species: a, controller: true}}]
objectives: {{fitness: maximise}})",
                                              agents));
    scratch.write("m/rules.h", R"(
void p_sense(AInputs* in) { in->bits = {1, 0, 1, 1}; }
void p_act(A* me, const AOutputs* out) { for (int n = 0; n < 4; ++n) me->column += (int)out->bits[n] << n; })");
    // The gate before it writes to an input, and so does nothing.
    std::vector<float> genome = {42, 213, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1};
    genome.resize(28);
    genome.insert(genome.end(), {42, 213, 3, 3, 0, 0, 0, 0, 0, 1, 2, 3, 28, 29, 30, 31});
    genome.resize(28 + 24 + 0b1011 * 16);
    const std::vector<float> weights = {255, 1, 7, 90, 90, 3, 200, 17, 1, 64, 128, 30, 2, 250, 11, 99};
    genome.insert(genome.end(), weights.begin(), weights.end());
    genome.resize(28 + 24 + 256);

    const Experiment experiment = experiment_from("model: " + scratch / "m", {"controllers.a.kind=markov"});
    const Scenario& scenario = experiment.settings[0].scenario;
    const Episode episode(cpu(), scenario, {Population{scenario.controllers[0]->genome_from(genome, {})}});
    std::vector<double> drawn(weights.size());
    for (int agent = 0; agent < agents; ++agent) ++drawn.at(static_cast<std::size_t>(episode.at(1, "column", agent)));
    for (std::size_t column = 0; column < weights.size(); ++column) {
        const double expected = agents * weights[column] / std::accumulate(weights.begin(), weights.end(), 0.0);
        CHECK_THAT(drawn[column], near(expected, 4 * std::sqrt(expected)));
    }
}

}  // namespace shoal::test
