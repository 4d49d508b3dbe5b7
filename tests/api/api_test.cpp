// What only C++ can reach. tests/python covers the rest of the library, through the module that binds it.

#include <cmath>

#include "core/parallel.hpp"
#include "core/text.hpp"
#include "shoal/evaluator.hpp"
#include "shoal/optimiser.hpp"
#include "shoal/study.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/studies.hpp"

namespace shoal::test {
namespace {

constexpr api::Aim least = api::Aim::minimise;

/// Tells each genome's squared distance from each of these points on the diagonal.
void step(api::Optimiser& optimiser, const std::vector<float>& centres = {0.25F}) {
    std::vector<float> outcomes;
    for (const api::Genome& genes : optimiser.ask()) {
        for (const float centre : centres) {
            float& sum = outcomes.emplace_back();
            for (const float gene : genes) sum += (gene - centre) * (gene - centre);
        }
    }
    optimiser.tell(outcomes);
}

}  // namespace

TEST_CASE("an Optimiser and an Evaluator in a loop make the generations of a study") {
    const std::string algorithm = GENERATE("ga", "cmaes", "pgpe");
    const auto experiment = api::Experiment::parse(
        small_flock, {"seeds=[7]", "evolution={episodes: 3, aggregate: worst}", "evolution.algorithm=" + algorithm});
    const Scratch scratch;
    api::run(experiment, scratch / "out");

    api::Evaluator evaluator(experiment);
    api::Optimiser optimiser({.genes = evaluator.genes(), .seed = 7, .is_noisy = true},
                             "{population: 10, algorithm: " + algorithm + "}");
    for (const auto& row : table_of(read_file(scratch / "out/generations.csv"))) {
        const api::Scores scores = evaluator.evaluate(optimiser.ask(), {.generation = optimiser.generation()});
        CHECK(real_text(*std::max_element(scores.fitness.begin(), scores.fitness.end())) == row.at("best"));
        optimiser.tell(scores.fitness);
    }
    CHECK(optimiser.generation() == 6);
}

TEST_CASE("the library leaves its caller's number of OpenMP threads as it was") {
    const int before = host_threads();
    api::Evaluator evaluator(api::Experiment::parse(small_flock), {}, {.threads = before + 1});
    CHECK(evaluator.evaluate(std::vector(1, api::Genome(evaluator.genes()))).fitness.size() == 1);
    CHECK(host_threads() == before);
}

TEST_CASE("a public Optimiser finds a minimum on its bounds, and goes on exactly from a saved state") {
    const api::Problem problem{.genes = 3, .bounds = {{0.5F, 2}}, .objectives = {least}};
    api::Optimiser whole(problem);
    api::Optimiser resumed(problem);
    CHECK_FALSE(whole.best());
    while (whole.generation() < 5) step(whole);
    resumed.restore(whole.save());
    CHECK_THAT(refusal([&] { resumed.restore({}); }), has("not the state of such an optimiser"));
    while (whole.generation() < 60) {
        step(whole);
        step(resumed);
    }
    CHECK(resumed.ask() == whole.ask());
    CHECK(whole.best().value().genes == api::Genome(3, 0.5F));
}

TEST_CASE("a public Optimiser keeps a front or a grid, and starts from founders") {
    api::Optimiser front({.genes = 1, .objectives = {least, least}}, "{algorithm: nsga2, population: 20}");
    while (front.generation() < 30) step(front, {0, 1});
    CHECK(front.archive().size() > 10);
    for (const api::Elite& elite : front.archive()) CHECK_THAT(elite.genes[0], near(0.5, 0.55));

    api::Optimiser grid({.genes = 1, .descriptors = {{{0, 1}, 4}}}, "algorithm: map_elites");
    step(grid, {0, 1});
    CHECK(grid.archive().size() == 4);

    CHECK(api::Optimiser({.genes = 2, .founders = {{3, 4}}}).ask().front() == api::Genome{3, 4});
}

TEST_CASE("a public Optimiser refuses what it cannot do, with the reason") {
    const auto why = [](const api::Problem& problem, const char* settings = "") {
        return refusal([&] { api::Optimiser(problem, settings).tell(std::vector<float>(3)); });
    };
    CHECK_THAT(why({}), has("genes: 0 is out of range"));
    CHECK_THAT(why({.genes = 3, .bounds = {{}, {}}}), has("there are 2 for 3 genes"));
    CHECK_THAT(why({.genes = 1, .bounds = {{0, NAN}}}), has("expected finite bounds"));
    CHECK_THAT(why({.genes = 1, .founders = {{1, 2}}}), has("founder 0: it has 2 genes"));
    CHECK_THAT(why({.genes = 1}, "algorithm: nsga2"), has("two objectives or more"));
    CHECK_THAT(why({.genes = 1}, "populaton: 4"), has("settings:1") && has("did you mean 'population'"));
    CHECK_THAT(why({.genes = 1}, "population: 4"), has("expected 4 numbers"));
}

}  // namespace shoal::test
