#include "core/embedded.hpp"
#include "study/run.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/support.hpp"

namespace shoal::test {
namespace {

std::vector<std::string> ids_of(const Experiment& experiment) {
    std::vector<std::string> ids;
    for (const Setting& setting : experiment.settings) {
        for (const std::uint32_t seed : experiment.seeds) ids.push_back(run_id(setting, seed));
    }
    return ids;
}

}  // namespace

TEST_CASE("an experiment means the same however it was typed") {
    const std::string text = GENERATE(
        "\xEF\xBB\xBFmodel: flock  # caf\xC3\xA9\r\n\r\nparams:\r\n  radius: 0.001\r\n  touch: 0.001\r\n  agents: "
        "1000\r\nseeds: 2\r\n",
        "---\nModel: Flock\nPARAMS: {Radius: &small 1e-3, touch: *small, agents: 1e3}\nseeds: [1, "
        "0]\nevolution:\n...\n",
        "model: 'flock'\nparams.radius: \"0.0010\"\nparams.touch: +.001\nparams: {agents: '1000'}\nseeds: "
        "2.0\nsweep:\n",
        R"({"model": "flock", "params": {"radius": 1E-3, "touch": 1e-3, "agents": 1000}, "seeds": 2, "evolution": {"generations": 7}})");
    CHECK(ids_of(experiment_from(text)) ==
          ids_of(experiment_from("model: flock",
                                 {"params={radius: 0.001, touch: 0.001}", "params.agents=1000", "seeds=2"})));
}

TEST_CASE("a mistake in an experiment is refused with its file, line and key") {
    const auto [text, message] = GENERATE(table<std::string, std::string>({
        {"params:\n  raduis: 1", "test.yaml:3: unknown key 'params.raduis'; did you mean 'params.radius'?"},
        {"population: 9", "test.yaml:2: unknown key 'population'; did you mean 'evolution.population'?"},
        {"sweep:\n  evolution.mutaton.rate: [1]",
         "test.yaml:3: unknown key 'evolution.mutaton.rate'; did you mean 'evolution.mutation.rate'?"},
        {"sweep:\n- name: a\n  params.agnts: 3",
         "test.yaml:4: unknown key 'params.agnts'; did you mean 'params.agents'?"},
        {"controllers: {brid: {kind: mlp}}", "did you mean 'controllers.bird.kind'?"},
        {"controllers: {bird: {kind: mpl}}", "controllers.bird.kind: unknown value 'mpl'"},
        {"controllers: {bird: mlp}", "controllers.bird: expected 'key: value' entries"},
        {"params: {radius: 2}", "test.yaml:2: params.radius: '2' is out of range; expected a number from 1e-06 to 1"},
        {"params: {radius: .nan}", "params.radius: expected a number"},
        {"params:\n  radius:\nseeds: 1", "test.yaml:3: params.radius: expected a single value, got nothing"},
        {"params: {agents: 12.5}", "params.agents: expected a whole number"},
        {"params: {agents: 100001}", "from 1 to 100000"},
        {"params:\n  radius: 0,15", "test.yaml:3: params.radius: '0,15' has a comma"},
        {"params: {radius: 0,15}", "test.yaml:2: radius: '0,15' has a comma"},
        {"sweep: {evolution.mutation.sigma: [0,15, 1,2]}", "'0,15' may have a decimal comma"},
        {"sweep: {evolution.mutation.sigma: [0,15]}", "'0,15' may have a decimal comma"},
        {"sweep: {params.radius: [0.1, 0.10]}", "params.radius: 0.1 is listed twice"},
        {"sweep: {params.radius: []}", "the sweep has no values"},
        {"sweep: {seeds: [1, 2]}", "seeds cannot be swept"},
        {"sweep: [{name: a}, {name: b, params.radius: 0.15}]", "'b' has the same settings as 'a'"},
        {"sweep: [{name: a}, {name: a, params.radius: 0.2}]", "two cases are called 'a'"},
        {"sweep: [{params.radius: [0.1, 0.2]}]", "needs a 'name'"},
        {"seeds: 2\nseeds: 3", "test.yaml:3: duplicate key 'seeds'; it is first given on line 2"},
        {"params.agents: 2\nparams: {agents: 3}", "test.yaml:3: duplicate key 'params.agents'"},
        {"params:\n\tagents: 2", "test.yaml:3: this line is indented with a tab"},
        {"params: {agents: 2", "malformed YAML"},
        {"seeds:\u00A02", "test.yaml:2: this line has a no-break space"},
        {"seeds: [3, 3]", "3 is listed twice"},
        {"seeds: 0", "seeds: '0' is out of range"},
        {"time_limit: soon", "expected a time such as"},
        {"evolution: {population: 4, elites: 4}",
         "test.yaml:2: evolution.elites: 4 must be less than the population (4)"},
        {"evolution: {population: 10, islands: 3}", "evolution.islands: a population of 10 does not divide into 3"},
        {"controllers.bird.kind: markov\nevolution.algorithm: cmaes",
         "test.yaml:3: evolution.algorithm: cmaes moves through a space of real numbers, and this genome is bytes"},
        {"evolution.algorithm: nsga2", "nsga2 trades off two objectives or more, and there is one"},
        {"evolution.objectives: {fitness: maximise, neighbours: minimise}", "ga has one objective, and 2 are named"},
        {"evolution: {algorithm: map_elites}", "map_elites needs metrics to make its grid from"},
        {"evolution: {algorithm: map_elites, descriptors: {polarization: {min: 0, max: 1}}}",
         "the model has no metric 'polarization'; did you mean 'polarisation'?"},
        {"evolution: {algorithm: map_elites, descriptors: [speed]}",
         "expected scores by name, as in {neighbours: {min: 0, max: 1}}; the model's are fitness, polarisation"},
        {"evolution: {algorithm: map_elites, descriptors.neighbours.max: 3}", "needs both a min and a max"},
        {"evolution: {algorithm: map_elites, descriptors.neighbours: {min: 3, max: 3}}", "a min must be below its max"},
        {"evolution: {algorithm: pgpe, population: 7}", "evolution.population: pgpe scores mirrored pairs"},
        {"evolution: {algorithm: cmaes, elites: 3}",
         "test.yaml:2: evolution.elites has no effect here: it is for the algorithm ga"},
        {"evolution.selection: {kind: rank, size: 3}",
         "it is for the algorithm ga, with evolution.selection.kind: tournament"},
        {"evolution.mutation.deletion: 0.1", "with a genome of bytes"},
        {"controllers.bird.kind: markov\nevolution.crossover.kind: sbx",
         "evolution.crossover.kind: unknown value 'sbx'"},
        {"controllers.bird: {kind: rnn, hidden: []}", "an rnn remembers its hidden units"},
        {"controllers.bird.team: mixed\nevolution.objectives.neighbours: maximise", "a mixed team has one objective"},
        {"evolution.opponents: hall_of_fame", "a hall of fame needs two species that evolve"},
        {"controllers.bird.genome: absent.json", "test.yaml:2: there is no absent.json"},
        {"evolution: {population: 1000001}", "from 2 to 1000000"},
        {"evolution: {population: 1000000, episodes: 11}", "times evolution.episodes is more than"},
        {"controllers.bird.hidden: [512, 512, 512, 512, 512]", "the limit is 1000000"},
        {"seeds: 60000\nsweep: {params.radius: [0.1, 0.2]}", "more than 100000 runs"},
    }));
    CHECK_THAT(refusal([&text = text] { experiment_from("model: flock\n" + text); }), has(message));
}

TEST_CASE("a mistake in the model's name or in --set is refused") {
    CHECK_THAT(refusal([] { experiment_from("model: flok"); }),
               has("test.yaml:1: model: there is no") && has("did you mean 'flock'?"));
    CHECK_THAT(refusal([] { experiment_from("\nmodle: flock"); }), has("test.yaml:2: unknown key 'modle'"));
    CHECK_THAT(refusal([] { experiment_from(""); }), has("'model' is missing"));
    CHECK_THAT(refusal([] { experiment_from("model: flock", {"params.radios=1"}); }),
               has("--set 'params.radios=1': unknown key 'params.radios'; did you mean 'params.radius'?"));
    CHECK_THAT(refusal([] { experiment_from("{model: boids, controllers.boid.team: mixed}"); }),
               has("has no 'own_fitness'"));
    CHECK(refusal([] { experiment_from("{model: flock, evolution.elites: 3}", {"evolution.algorithm=cmaes"}); }) ==
          "(accepted)");
    CHECK_THAT(refusal([] { experiment_from("model: flock", {"params.radius"}); }), has("expected KEY=VALUE"));
}

TEST_CASE("a grid holds every combination, and only shapes need another kernel") {
    const std::string text =
        "model: flock\nsweep:\n  controllers.bird.hidden: [[4], [8, 8]]\n  evolution: {mutation.sigma: [1,2,3]}";
    const Experiment experiment = experiment_from(text);
    REQUIRE(experiment.settings.size() == 6);
    CHECK(experiment.swept == std::vector<std::string>{"controllers.bird.hidden", "evolution.mutation.sigma"});
    CHECK(experiment.settings[4].values.real("evolution.mutation.sigma") == 2);
    CHECK(experiment.settings[4].scenario.controllers[0]->form().genes == 9 * 8 + 9 * 8 + 9 * 2);
    CHECK(experiment.settings[0].scenario.shape == experiment.settings[2].scenario.shape);
    CHECK(experiment.settings[0].scenario.shape != experiment.settings[3].scenario.shape);

    const Experiment pinned = experiment_from(text, {"evolution.mutation.sigma=2"});
    CHECK(ids_of(pinned) == std::vector{ids_of(experiment)[1], ids_of(experiment)[4]});
}

TEST_CASE("the experiment saved with the results reads back as the same runs") {
    const std::string sweep = GENERATE(
        "", "sweep: {params.touch: [0.02, 1e-7], controllers.bird.hidden: [[], 3], evolution.stop.target: [off, 1]}",
        "sweep: {evolution.algorithm: [ga, cmaes, pgpe], controllers.bird.kind: [fuzzy, rnn], evolution.elites: [1, "
        "3]}",
        "sweep: [{name: 'a: \"b\" #c'}, {name: null-ish, params.agents: 5, evolution.generations: 3}]");
    const Experiment experiment = experiment_from("model: flock\nseeds: [4, 9]\ntime_limit: 2h\n" + sweep);
    const Scratch scratch;
    scratch.write("model/model.yaml", std::string(embedded("sim/models/flock/model.yaml")));
    scratch.write("model/rules.h",
                  "// A comment changes no run.\r\n" + std::string(embedded("sim/models/flock/rules.h")));
    const Experiment again = load_experiment(scratch.write("experiment.yaml", experiment_text(experiment)));
    CHECK(ids_of(again) == ids_of(experiment));
    CHECK(experiment_text(again) == experiment_text(experiment));
    CHECK(again.controls.real("time_limit") == 7200);
}

}  // namespace shoal::test
