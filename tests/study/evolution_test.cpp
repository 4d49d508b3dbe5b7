// Who meets whom, and what each way of evolving leaves in a results folder.

#include <algorithm>
#include <set>

#include "core/text.hpp"
#include "study/simulation.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/studies.hpp"

namespace shoal::test {
namespace {

/// A hider and five seekers each name a number. The hider gains by the distance, and each seeker by its own nearness.
std::string duel(const Scratch& scratch) {
    scratch.write("m/model.yaml", R"(
space: {boundary: open}
params: {steps: 1}
species:
  hider: {count: 1, state: {at: float}, outputs: [x]}
  seeker: {count: 5, state: {at: float, nearness: float}, outputs: [x], objective: found, own_fitness: nearness}
step:
  - {phase: hide, species: hider, controller: true}
  - {phase: seek, species: seeker, controller: true}
finish: [{phase: end, over: seeker, sums: [nearness]}]
objectives: {fitness: maximise, found: maximise}
metrics: {hider_at: '', seeker_at: ''})");
    scratch.write("m/rules.h", R"(
void hide_act(Hider* me, const HiderOutputs* out) { me->at = out->x; }
void seek_act(Seeker* me, const SeekerOutputs* out) { me->at = out->x; me->nearness = -abs(out->x - hider_at(0).at); }
void end_add(EndSums* sum, const Seeker* agent) { sum->nearness = agent->nearness; }
void end_update(World* world, const EndSums* sum) {
    world->found = sum->nearness / 5;
    world->fitness = -world->found;
    world->hider_at = hider_at(0).at;
    world->seeker_at = seeker_at(0).at;
})");
    return "model: m\nevolution: {population: 20, generations: 12, mutation.rate: 1, mutation.sigma: 0.05}\n";
}

/// The CPU, scheduled as a GPU is: in small slices, on several streams at once.
class SlicedCpu : public Device {
public:
    SlicedCpu() { info_.is_gpu = true; }

    [[nodiscard]] const DeviceInfo& info() const override { return info_; }
    [[nodiscard]] DeviceLimits limits() const override { return cpu().limits(); }
    std::shared_ptr<const Module> compile(const std::string& source, int /*most_registers*/) override {
        return cpu().compile(source, 0);
    }
    std::unique_ptr<Queue> open_queue() override { return cpu().open_queue(); }

private:
    DeviceInfo info_ = cpu().info();
};

Seating seating_of(const Experiment& experiment, const std::vector<Party>& parties, std::uint32_t generation = 0) {
    return {experiment.settings[0], parties, {1, Purpose::training_episode, generation}};
}

}  // namespace

TEST_CASE("random pairing seats everyone in each episode, beside other company each time") {
    const Scratch scratch;
    const Experiment experiment =
        read_experiment(duel(scratch), scratch / "e.yaml",
                        {"evolution.episodes=3", "controllers.seeker={team: mixed, evolution.population: 98}"});
    const Seating seating = seating_of(experiment, {{20}, {98}});
    REQUIRE(seating.episodes.size() == 60);
    REQUIRE(worlds_in_a_generation(experiment.settings[0]) == 60);
    std::vector<std::set<std::uint32_t>> hiders(3);
    std::vector<std::set<std::uint32_t>> seekers(3);
    std::set<std::pair<std::uint32_t, std::uint32_t>> pairs;
    for (std::size_t seat = 0; seat < 300; ++seat) {
        hiders.at(seating.episodes[seat / 5]).insert(seating.seats[0][seat / 5]);
        seekers.at(seating.episodes[seat / 5]).insert(seating.seats[1][seat]);
        pairs.emplace(seating.seats[0][seat / 5], seating.seats[1][seat]);
    }
    for (std::size_t episode = 0; episode < 3; ++episode)
        CHECK(hiders[episode].size() + seekers[episode].size() == 118);
    CHECK(pairs.size() > 270);
    CHECK(seating_of(experiment, {{20}, {98}}, 1).seats != seating.seats);
}

TEST_CASE("all of a species meet the same members of the hall of fame, spread over it") {
    const Scratch scratch;
    const Experiment experiment = read_experiment(duel(scratch), scratch / "e.yaml",
                                                  {"evolution={episodes: 4, opponents: hall_of_fame, starts: own}"});
    const Seating seating = seating_of(experiment, {{20, 8}, {20, 8}});
    REQUIRE(seating.episodes.size() == 160);
    CHECK(std::set(seating.episodes.begin(), seating.episodes.end()).size() == 160);
    for (std::uint32_t world = 0; world < 160; ++world) {
        const std::size_t scored = world / 80;
        CHECK(seating.seats[scored][world] == world % 80 / 4);
        CHECK(seating.seats[1 - scored][world] ==
              20 + (seating.seats[1 - scored][80 * scored] - 20 + world % 4 * 2) % 8);
    }
}

TEST_CASE("episodes aggregate by their mean, median or worst, and one NaN spoils any") {
    const auto [how, goal, best] = GENERATE(table<std::string, std::string, float>(
        {{"mean", "maximise", 4}, {"median", "maximise", 3}, {"worst", "maximise", 2}, {"worst", "minimise", 4}}));
    const Experiment experiment = experiment_from(
        small_flock, {"evolution={population: 3, episodes: 3, elites: 0, metrics: mean, aggregate: " + how + "}",
                      "evolution.objectives.fitness=" + goal});
    Run run(experiment.settings[0], 0);
    run.tell(0, 9, {3, {1, 3, 0, 9, 3, 0, 2, 3, 0, 4, 5, 0, 2, 5, 0, 3, 5, 0, 3, 0, 0, NAN, 0, 0, 3, 0, 0}});
    const std::span<const float> row = run.lineages()[0].generation(0);
    CHECK(row[column::best] == best);
    CHECK(row[column::invalid] == 1);
    CHECK(row[column::metrics] == 4);
}

TEST_CASE("a species evolves against a frozen genome, whose copy lets the results stand alone") {
    const std::string team = GENERATE("clonal", "mixed");
    const Scratch scratch;
    scratch.write("old one.txt", "0.4\r\n");
    const std::string text =
        duel(scratch) + "controllers: {hider: {evolves: false, genome: old one.txt}, seeker.team: " + team + "}";
    evolve(read_experiment(text, scratch / "e.yaml"), scratch / "out");
    const Table runs = table_in(scratch / "out/runs.csv");
    REQUIRE(runs.size() == 1);
    CHECK(runs[0].at("species") + " " + runs[0].at("hider_at") == "seeker 0.4");
    CHECK_THAT(std::stod(runs[0].at("seeker_at")), near(0.4, 0.01));

    scratch.write("old one.txt", "0.5");
    CHECK_THAT(refusal([&] { evolve(read_experiment(text, scratch / "e.yaml"), scratch / "out"); }),
               has("controllers.hider.genome is"));
    fs::remove(scratch / "old one.txt");
    evolve(load_experiment(scratch / "out/experiment.yaml"), scratch / "again");
    CHECK(results_in(scratch / "again") == results_in(scratch / "out"));
}

TEST_CASE("a run starts from the champions of another") {
    const Scratch scratch;
    evolve_flock({"seeds=2"}, scratch / "first");
    const Experiment experiment = experiment_from(small_flock, {"controllers.bird.genome=" + scratch / "first"});
    Run run(experiment.settings[0], 0);
    std::vector<World> worlds(2);
    run.round().lay_out(0, worlds);
    std::string champions;
    for (const auto& [name, text] : results_in(scratch / "first")) champions += name.ends_with(".json") ? text : "";
    for (const World& world : worlds) CHECK_THAT(champions, has(real_text(world.brains[0][0].back()) + "\n  ]"));
    CHECK(worlds[0].brains[0][0].back() != worlds[1].brains[0][0].back());
    CHECK_THAT(
        refusal([&] { experiment_from(small_flock, {"controllers.bird={hidden: 3, genome: " + scratch / "first}"}); }),
        has("it has 178 genes, and the controller takes 35"));
}

TEST_CASE("coevolving species chase each other, and their champions meet in the test") {
    const std::string opponents = GENERATE("random", "hall_of_fame");
    const Scratch scratch;
    const Experiment experiment =
        read_experiment(duel(scratch), scratch / "e.yaml", {"evolution={episodes: 4, opponents: " + opponents + "}"});
    evolve(experiment, scratch / "out");
    const Table runs = table_in(scratch / "out/runs.csv");
    REQUIRE(runs.size() == 2);
    CHECK(table_in(scratch / "out/generations.csv").size() == 24);
    CHECK(std::stof(runs[0].at("heldout")) == -std::stof(runs[1].at("heldout")));
    CHECK(std::abs(std::stof(runs[0].at("hider_at"))) > 0.7);  // the ends are furthest from anyone
    Programs programs(cpu());
    const SimulationRequest request{{"hider=" + scratch / "out", "seeker=" + scratch / "out"}, {}, {}, {}, 16};
    CHECK(Simulation(experiment, request).run(programs).values[0] == std::stof(runs[0].at("heldout")));
}

TEST_CASE("a front and a grid are written with their test scores, and their genomes can be used again") {
    const Scratch scratch;
    const std::string text = duel(scratch) + R"(controllers.seeker.evolves: false
sweep:
  - {name: front, evolution: {algorithm: nsga2, mutation.kind: gaussian, objectives: {fitness: minimise, hider_at: maximise}}}
  - {name: grid, evolution: {algorithm: map_elites, descriptors.hider_at: {min: -1, max: 1, cells: 4}}})";
    const Experiment experiment = read_experiment(text, scratch / "e.yaml");
    evolve(experiment, scratch / "out");
    const Table front = table_in(scratch / "out/pareto.csv");
    REQUIRE(front.size() == 10);
    for (const auto& row : front) {
        CHECK(row.at("case") + row.at("dominated") == "front0");
        CHECK(std::stof(row.at("hider_at")) > -0.02);
    }
    CHECK(std::stof(front.back().at("hider_at")) - std::stof(front.front().at("hider_at")) > 0.9);
    const Table grid = table_in(scratch / "out/elites.csv");
    REQUIRE(grid.size() == 4);
    for (const auto& row : grid) {
        const int cell = std::stoi(row.at("cell_hider_at"));
        CHECK_THAT(std::stod(row.at("hider_at")), near(cell < 2 ? -1 + 0.5 * cell : 0.5 * cell - 0.5, 0.06));
    }
    const GenomeSet archive(scratch / "out/archives/" + grid[0].at("run") + "-hider.jsonl", "hider", {});
    CHECK(archive.genomes_for(*experiment.settings[0].scenario.controllers[0]).at(2).reals[0] ==
          std::stof(grid[2].at("hider_at")));
}

TEST_CASE("every way of evolving is byte-identical on each device, in any slices, and when extended", "[kernels]") {
    const std::string text = R"(
model: confusion
params: {agents: 9, steps: 40, size: 40, start_size: 30, start_gap: 2, cool_down: 1}
evolution: {population: 12, episodes: 2}
champion: {finalists: 3, validation_episodes: 2, test_episodes: 2}
controllers: {prey.kind: markov, predator: {kind: fuzzy, rules: 4}}
seeds: 2
sweep:
  - {name: pairs, evolution: {islands: 2, migration.every: 2, initial.gates: 30, mutation.duplication: 0.5}}
  - {name: hall, evolution: {opponents: hall_of_fame, hall: 3, aggregate: worst}, controllers.predator.evolution.algorithm: cmaes}
  - {name: herd, controllers: {prey.team: mixed, predator.evolution.algorithm: pgpe}, evolution.starts: own}
  - {name: front, evolution.algorithm: nsga2}
  - {name: grid, evolution: {algorithm: map_elites, descriptors.density: {min: 0, max: 9}}}
  - {name: blind, evolution.algorithm: random, controllers.prey.evolves: false})";
    const Scratch scratch;
    const Experiment experiment = experiment_from(text, {"evolution.generations=6"});
    evolve(experiment, scratch / "reference");
    const auto reference = results_in(scratch / "reference");
    CHECK(table_of(reference.at("runs.csv")).size() == 22);
    CHECK(reference.size() == 4 + 22 + 12 + 8);  // tables, champions, rules and archives

    evolve(experiment_from(text, {"evolution.generations=1"}), scratch / "split");
    evolve(experiment_from(text, {"evolution.generations=4"}), scratch / "split");
    evolve(experiment, scratch / "split", cpu(), 400'000);
    CHECK(results_in(scratch / "split") == reference);
    evolve(load_experiment(scratch / "split/experiment.yaml"), scratch / "again");
    CHECK(results_in(scratch / "again") == reference);

    SlicedCpu sliced;
    evolve(experiment, scratch / "sliced", sliced);
    CHECK(results_in(scratch / "sliced") == reference);
    for (const auto& [label, device] : all_devices()) {
        if (label.starts_with("openmp")) continue;
        INFO(label);
        evolve(experiment, scratch / label, *device);
        CHECK(results_in(scratch / label) == reference);
    }
}

TEST_CASE("every shipped experiment is valid") {
    std::size_t count = 0;
    for (const fs::directory_entry& entry : fs::directory_iterator(source_folder() / "experiments")) {
        if (entry.path().extension() != ".yaml") continue;
        INFO(entry.path());
        CHECK(refusal([&] { load_experiment(entry.path()); }) == "(accepted)");
        ++count;
    }
    CHECK(count >= 8);
}

}  // namespace shoal::test
