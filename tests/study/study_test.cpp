#include <algorithm>
#include <set>

#include "tests/support/catch.hpp"
#include "tests/support/studies.hpp"

namespace shoal::test {
namespace {

Table rows_of(const Table& table, const std::string& run) {
    Table rows;
    for (auto row : table) {
        std::erase_if(row, [](const auto& cell) { return cell.first.find('.') != std::string::npos; });
        if (row.at("run") == run) rows.push_back(row);
    }
    return rows;
}

}  // namespace

TEST_CASE("a study of ten seeds is byte-identical on every device", "[kernels]") {
    const Experiment experiment =
        experiment_from(small_flock, {"seeds=10", "params.agents=37", "evolution.episodes=2"});
    const Scratch scratch;
    evolve(experiment, scratch / "reference");
    const auto reference = results_in(scratch / "reference");
    CHECK(reference.size() == 12);
    for (const auto& [label, device] : all_devices()) {
        INFO(label);
        evolve(experiment, scratch / label, *device);
        CHECK(results_in(scratch / label) == reference);
    }
}

TEST_CASE("a run alone equals that run among other seeds and settings") {
    const Scratch scratch;
    const Invocation sweep = evolve_flock({"seeds=3", "sweep.params.radius=[0.2, 0.3]", "sweep.params.steps=[15, 9]",
                                           "sweep.evolution.population=[7, 10]"},
                                          scratch / "sweep");
    CHECK(sweep.kernels == 1);
    evolve_flock({"seeds=[2]"}, scratch / "alone");
    const std::string run = table_in(scratch / "alone/runs.csv").at(0).at("run");
    for (const std::string file : {"/generations.csv", "/runs.csv"}) {
        CHECK(rows_of(table_in(scratch / "sweep" + file), run) == table_in(scratch / "alone" + file));
    }
    CHECK(results_in(scratch / "sweep").at(run + "-bird.json") == results_in(scratch / "alone").at(run + "-bird.json"));
}

TEST_CASE("adding generations, seeds or values computes only what is new") {
    using Sets = std::vector<std::string>;
    constexpr double champion = 8 * 8 + 16;
    constexpr double run = 10 * 6 + champion;
    const auto [before, after, new_worlds] = GENERATE_COPY(table<Sets, Sets, double>({
        {{"evolution.generations=10"}, {"evolution.generations=20"}, 10 * 10 + champion},
        {{"seeds=8"}, {"seeds=10"}, 2 * run},
        {{"seeds=2"}, {"seeds=2", "sweep.params.radius=[0.2, 0.3]"}, 2 * run},
        {{"seeds=2"}, {"seeds=2", "time_limit=1h"}, 0},
    }));
    const Scratch scratch;
    evolve_flock(before, scratch / "split");
    CHECK(evolve_flock(after, scratch / "split").agent_steps == new_worlds * 12 * 15);
    evolve_flock(after, scratch / "whole");
    CHECK(results_in(scratch / "split") == results_in(scratch / "whole"));
}

TEST_CASE("a memory cap splits the batch and changes no byte") {
    const Experiment experiment = experiment_from(small_flock, {"seeds=4"});
    const Scratch scratch;
    const Invocation roomy = evolve(experiment, scratch / "roomy");
    const Invocation capped = evolve(experiment, scratch / "capped", cpu(), 10'000);
    CHECK(capped.device_bytes <= 10'000);
    CHECK(capped.launches > roomy.launches);
    CHECK(results_in(scratch / "capped") == results_in(scratch / "roomy"));
}

TEST_CASE("a generation's row holds the statistics of its individuals' mean scores") {
    const Experiment experiment = experiment_from(small_flock, {"evolution.population=5", "evolution.episodes=2"});
    Run run(experiment.settings[0], 0);
    run.tell(0, 10,
             {3, {1, 0, 0, 3, 0, 0, 8, 10, 20, 10, 30, 40, NAN, 0, 0, 5, 0, 0, 1, 0, 0, 1, 0, 0, 4, 0, 0, 4, 0, 0}});
    CHECK(std::ranges::equal(run.lineages()[0].generation(0), std::vector<float>{9, 4, 3, 1, 20, 30}));
}

TEST_CASE("training, validation and test episodes are disjoint, and validation picks the champion") {
    const Experiment experiment =
        experiment_from(small_flock, {"evolution.generations=2", "champion={finalists: 3, validation_episodes: 1}"});
    Run run(experiment.settings[0], 0);
    std::set<std::tuple<Purpose, std::uint32_t, std::uint32_t>> episodes;
    std::vector<float> chosen;
    while (run.has_work()) {
        std::vector<World> worlds(run.round().size());
        run.round().lay_out(0, worlds);
        Scores scores{3, std::vector<float>(3 * worlds.size())};
        for (const World& world : worlds)
            episodes.emplace(world.episode.purpose, world.episode.generation, world.episode.index);
        if (run.stage() == Run::Stage::validating) {
            scores.values[0] = INFINITY;  // never a champion
            scores.values[6] = 1;
            chosen.assign(worlds[2].brains[0][0].begin(), worlds[2].brains[0][0].end());
        }
        run.tell(0, worlds.size(), scores);
    }
    CHECK(episodes.size() == 2 + 1 + 16);
    CHECK(run.lineages()[0].champion().reals == chosen);
}

TEST_CASE("a target or a lack of progress ends a run, and more generations do not restart it") {
    const Scratch scratch;
    const std::string text = formula_experiment(scratch, "min(y, 0.5)") +
                             "sweep: [{name: a, evolution.stop.target: 0.5}, {name: b, evolution.stop.patience: 3}]";
    evolve(read_experiment(text, scratch / "e.yaml"), scratch / "out");
    const Table runs = table_in(scratch / "out/runs.csv");
    CHECK(runs[0].at("status") + runs[0].at("generations") == "target1");
    CHECK(runs[1].at("status") + runs[1].at("generations") == "patience4");
    CHECK(
        evolve(read_experiment(text, scratch / "e.yaml", {"evolution.generations=50"}), scratch / "out").agent_steps ==
        0);
}

TEST_CASE("an invalid fitness is counted and is never a champion, whichever way the objective goes") {
    const std::string goal = GENERATE("maximise", "minimise");
    const Scratch scratch;
    const std::string text =
        formula_experiment(scratch, "y > 0.6 ? INFINITY : y < -0.6 ? -INFINITY : abs(y) < 0.2 ? sqrt(-1) : y", goal);
    evolve(read_experiment(text, scratch / "e.yaml"), scratch / "out");
    const auto first = table_in(scratch / "out/generations.csv").at(0);
    CHECK(std::stoi(first.at("invalid")) > 15);
    CHECK(std::abs(std::stof(first.at("mean"))) < 0.6);
    CHECK_THAT(std::stof(table_in(scratch / "out/runs.csv").at(0).at("heldout")),
               near(goal == "maximise" ? 0.55 : -0.55, 0.05));
}

TEST_CASE("a case's name stays text, and never becomes a path") {
    const Scratch scratch;
    evolve(experiment_from(small_flock + std::string("sweep: [{name: '=cmd(\"../x\"), \xC3\xA9'}]")), scratch / "out");
    CHECK_THAT(read_file(scratch / "out/runs.csv"), has(",0,\"'=cmd(\"\"../x\"\"), \xC3\xA9\",bird,"));
    CHECK(results_in(scratch / "out").size() == 3);
}

}  // namespace shoal::test
