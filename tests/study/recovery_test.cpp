#include "core/hash.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/impostor.hpp"
#include "tests/support/studies.hpp"

namespace shoal::test {
namespace {

std::map<std::string, std::string> everything_in(const fs::path& folder) {
    std::map<std::string, std::string> files;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
        if (entry.is_regular_file()) files[entry.path()] = read_file(entry.path());
    }
    return files;
}

}  // namespace

TEST_CASE("a truncated, bit-flipped or missing checkpoint gives way to the previous one") {
    const std::string damage = GENERATE("truncated", "flipped", "missing");
    const Scratch scratch;
    evolve_flock({"evolution.generations=4"}, scratch / "out");
    evolve_flock({"evolution.generations=6"}, scratch / "out");
    const std::string previous = read_file(scratch / "out/checkpoint/previous");
    std::string bytes = read_file(scratch / "out/checkpoint/current");
    bytes[bytes.size() / 2] ^= 4;
    scratch.write("out/checkpoint/current", damage == "flipped" ? bytes : bytes.substr(0, 100));
    if (damage == "missing") fs::remove(scratch / "out/checkpoint/current");

    const Experiment experiment = experiment_from(small_flock, {"evolution.generations=8"});
    CHECK(Study(experiment, scratch / "out").notes().size() == (damage == "missing" ? 0 : 1));
    CHECK(evolve(experiment, scratch / "out").agent_steps == (4 * 10 + 80) * 12 * 15);
    CHECK(read_file(scratch / "out/checkpoint/previous") == previous);
    evolve(experiment, scratch / "whole");
    CHECK(results_in(scratch / "out") == results_in(scratch / "whole"));
}

TEST_CASE("with no readable checkpoint, or one from a later release, nothing is touched") {
    const Scratch scratch;
    evolve_flock({"seeds=1"}, scratch / "out");
    scratch.write("out/checkpoint/current", "shoal checkpoint 2\n" + hash_hex("shoal checkpoint 2\n"));
    CHECK_THAT(refusal([&] { evolve_flock({"seeds=1"}, scratch / "out"); }), has("a later release"));
    scratch.write("out/checkpoint/current", "");
    scratch.write("out/checkpoint/previous", "");
    const auto before = everything_in(scratch / "out");
    CHECK_THROWS_WITH(evolve_flock({"seeds=1"}, scratch / "out"), has("every checkpoint"));
    CHECK(everything_in(scratch / "out") == before);
}

TEST_CASE("a failed launch loses no finished generation") {
    const Experiment experiment = experiment_from(small_flock, {"seeds=2"});
    const Scratch scratch;
    Impostor failing(cpu());
    failing.good_launches = 4;
    CHECK_THROWS_WITH(evolve(experiment, scratch / "out", failing), "the launch failed");
    const double rest = evolve(experiment, scratch / "out").agent_steps;
    CHECK(rest < evolve(experiment, scratch / "whole").agent_steps);
    CHECK(results_in(scratch / "out") == results_in(scratch / "whole"));
}

TEST_CASE("an experiment that does not continue a folder is refused with what differs") {
    const auto [set, message] = GENERATE(table<std::string, std::string>({
        {"params.radius=0.25", "params.radius is 0.3 there and 0.25 here"},
        {"controllers.bird.hidden=[4]", "controllers.bird.hidden is [16] there and [4] here"},
        {"seeds=[1, 2]", "it has seed 0, which this experiment does not list"},
        {"evolution.generations=5", "evolution.generations is 5 here"},
    }));
    const Scratch scratch;
    evolve_flock({"seeds=2"}, scratch / "out");
    if (GENERATE(false, true)) fs::remove_all(scratch / "out/checkpoint");
    const auto before = everything_in(scratch / "out");
    CHECK_THAT(refusal([&, &set = set] { evolve_flock({"seeds=2", set}, scratch / "out"); }), has(message));
    CHECK(everything_in(scratch / "out") == before);
}

TEST_CASE("changed rules are refused, unless the earlier ones never gave a result") {
    const Scratch scratch;
    const auto attempt = [&](const std::string& formula) {
        return refusal([&] {
            evolve(read_experiment(formula_experiment(scratch, formula), scratch / "e.yaml"), scratch / "out");
        });
    };
    CHECK_THAT(attempt("1 / (int)world->bad"), has("rules.h:4: an integer is divided by zero"));
    CHECK(attempt("y") == "(accepted)");
    CHECK_THAT(attempt("-y"), has("the model's declarations or rules differ"));
}

TEST_CASE("a second writer, and a folder with someone else's files, are refused") {
    const Experiment experiment = experiment_from(small_flock);
    const Scratch scratch;
    const Study first(experiment, scratch / "out");
    CHECK_THAT(refusal([&] { evolve(experiment, scratch / "out"); }), has("another shoal is writing"));
    scratch.write("mine/experiment.yaml", "precious");
    CHECK_THAT(refusal([&] { evolve(experiment, scratch / "mine"); }), has("is not a results folder"));
    CHECK(everything_in(scratch / "mine").size() == 1);
}

}  // namespace shoal::test
