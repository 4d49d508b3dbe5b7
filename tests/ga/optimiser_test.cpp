#include <cmath>
#include <set>

#include "core/parallel.hpp"
#include "tests/ga/functions.hpp"
#include "tests/support/catch.hpp"

namespace shoal::test {
namespace {

constexpr std::size_t genes = 6;

float sphere(const Genome& genome, float centre = 0.5F) {
    float sum = 0;
    for (const float gene : genome.reals) sum += (gene - centre) * (gene - centre);
    return sum;
}

/// An optimiser with some of its settings, on a sphere with whatever else it needs.
struct Entrant {
    std::string algorithm;
    Settings settings = {};
    bool is_noisy = false;

    [[nodiscard]] std::unique_ptr<Optimiser> make(bool maximise, std::uint32_t seed = 7,
                                                  std::vector<Range> bounds = {}) const {
        Problem problem{{genes, std::move(bounds)}, {maximise}, seed};
        problem.is_noisy = is_noisy;
        problem.finalists = 3;
        if (algorithm == "nsga2") problem.maximise.push_back(maximise);
        if (algorithm == "map_elites") problem.descriptors = {{{0, 1}, 5}};
        Settings all = settings;
        all.values.emplace("population", 48);
        return algorithm_named(algorithm).make(all, problem);
    }

    [[nodiscard]] Function function(float sign) const {
        return [this, sign](const Genome& genome) {
            std::vector outcome = {sign * sphere(genome)};
            if (algorithm == "nsga2") outcome.push_back(sign * sphere(genome, 0.4F));
            if (algorithm == "map_elites") outcome.push_back(genome.reals[0]);
            return outcome;
        };
    }
};

std::vector<Entrant> entrants() {
    std::vector<Entrant> all = {
        {"cmaes", with({{"covariance", "diagonal"}})},
        {"nsga2", {}, true},
        {"map_elites", {}, true},
        {"ga", with({{"islands", 4}, {"migration.every", 7}})},
        {"ga", with({{"selection.kind", "proportional"}, {"crossover.kind", "one_point"}})},
        {"ga", with({{"selection.kind", "rank"}, {"crossover.kind", "blend"}, {"mutation.kind", "adaptive"}})},
        {"ga", with({{"selection.kind", "truncation"}, {"crossover.kind", "sbx"}, {"mutation.kind", "polynomial"}})},
        {"ga", with({{"crossover.kind", "two_point"}, {"initial.founders", 3}})}};
    for (const Algorithm& algorithm : algorithms()) all.push_back({algorithm.name});
    return all;
}

float best_of(const Optimiser& optimiser) {
    return optimiser.best().value().fitness();
}

}  // namespace

TEST_CASE("every optimiser keeps the same contract") {
    const Entrant entrant = GENERATE(from_range(entrants()));
    INFO(entrant.algorithm << (entrant.settings.values.empty() ? "" : " " + entrant.settings.values.begin()->first));
    const Function minimised = entrant.function(1);
    const auto whole = entrant.make(false);
    evolve(*whole, minimised, 80);

    SECTION("it descends, and its champion's fitness is the raw one") {
        // The best of 3,840 normal draws is expected near 0.3.
        CHECK(best_of(*whole) < (entrant.algorithm == "random" ? 0.7 : 0.04));
        CHECK(whole->best().value().outcome == minimised(whole->best().value().genome));
        REQUIRE(!whole->finalists().empty());
        CHECK(sphere(whole->finalists().front()) < (entrant.algorithm == "random" ? 0.7 : 0.04));
    }
    SECTION("a seed gives the same bits on any number of threads, and another seed does not") {
        const int threads = host_threads();
        set_host_threads(threads == 1 ? 2 : 1);
        const auto again = entrant.make(false);
        evolve(*again, minimised, 80);
        set_host_threads(threads);
        CHECK(again->ask() == whole->ask());
        CHECK(entrant.make(false, 8)->ask() != entrant.make(false)->ask());
    }
    SECTION("it resumes from what it saved, at any generation") {
        auto resumed = entrant.make(false);
        for (const int generations : {0, 1, 6, 30, 43}) {
            evolve(*resumed, minimised, generations);
            const Snapshot state = resumed->save();
            resumed = entrant.make(false);
            resumed->restore(state);
        }
        CHECK(resumed->ask() == whole->ask());
        CHECK(resumed->finalists() == whole->finalists());
        CHECK(resumed->save().arrays == whole->save().arrays);
    }
    SECTION("maximising mirrors minimising") {
        const auto mirrored = entrant.make(true);
        evolve(*mirrored, entrant.function(-1), 80);
        CHECK(best_of(*mirrored) == -best_of(*whole));
        CHECK(mirrored->ask() == whole->ask());
    }
    SECTION("NaN and infinity never win, and a generation of nothing else does no harm") {
        const auto troubled = entrant.make(false);
        const auto spoilt = [&](const Genome& genome) {
            std::vector<float> outcome = minimised(genome);
            if (genome.reals[1] > 0.7F) outcome[0] = genome.reals[2] > 0 ? NAN : -INFINITY;
            return outcome;
        };
        evolve(
            *troubled, [&](const Genome& genome) { return std::vector(minimised(genome).size(), NAN); }, 1);
        CHECK(!troubled->best());
        evolve(*troubled, spoilt, 80);
        CHECK(troubled->best().value().genome.reals[1] <= 0.7F);
        CHECK(best_of(*troubled) < (entrant.algorithm == "random" ? 0.7 : 0.06));
        for (const Genome& genome : troubled->ask()) CHECK(std::isfinite(sphere(genome)));
    }
    SECTION("it keeps to bounds, and finds the best that they allow") {
        std::vector bounds(genes, Range{1, 3});
        bounds.back() = {2, 2};
        const auto bounded = entrant.make(false, 7, bounds);
        bool within = true;
        const auto watched = [&](const Genome& genome) {
            within &=
                std::ranges::min(genome.reals) >= 1 && std::ranges::max(genome.reals) <= 3 && genome.reals.back() == 2;
            return minimised(genome);
        };
        evolve(*bounded, watched, 80);
        CHECK(within);
        CHECK_THAT(best_of(*bounded), near(5 * 0.25 + 2.25, entrant.algorithm == "random" ? 2 : 0.15));
    }
}

TEST_CASE("every optimiser starts from saved genomes, and refuses a state that is not its own") {
    const Genome saved{std::vector(genes, 40.0F)};
    Problem problem{{genes}};
    problem.founders = std::make_shared<Population>(1, saved);
    for (const std::string name : {"ga", "cmaes", "pgpe", "random"}) {
        INFO(name);
        const auto optimiser = algorithm_named(name).make({}, problem);
        CHECK(sphere(optimiser->ask().front(), 40) < (name == "ga" || name == "random" ? 1e-9 : 9));
        if (name != "random") CHECK(sphere(optimiser->ask().back(), 40) < 9);
        CHECK_THROWS(optimiser->restore(Entrant{"nsga2"}.make(true)->save()));
    }
}

TEST_CASE("NaN and infinity rank last either way, and ties go to the lower index") {
    const std::vector<float> fitness = {NAN, 2, INFINITY, -1, -INFINITY, 2, 0, -0.0F};
    CHECK(Ranking(fitness, true).order == std::vector<std::size_t>{1, 5, 6, 7, 3, 0, 2, 4});
    CHECK(Ranking(fitness, false).order == std::vector<std::size_t>{3, 6, 7, 1, 5, 0, 2, 4});
    CHECK(Ranking(fitness, true).valid == 5);

    std::vector<float> many(5000);
    Luck{}.normals(Purpose::initial_genes, many);
    for (float& value : many) value = std::round(value * 100) / 7;
    CHECK(std::ranges::is_sorted(Ranking(many, true).order, {}, [&](std::size_t n) { return std::pair(-many[n], n); }));
}

TEST_CASE("Pareto fronts are those that comparing every pair gives") {
    const std::vector<bool> maximise = GENERATE(std::vector{true, false}, std::vector{false, true, true});
    std::vector<float> values(200 * maximise.size());
    Luck{}.normals(Purpose::initial_genes, values);
    for (float& value : values) value = std::round(3 * value);
    std::vector<std::span<const float>> points;
    for (std::size_t n = 0; n < 200; ++n) points.emplace_back(&values[n * maximise.size()], maximise.size());
    std::set<std::size_t> left;
    for (std::size_t n = 0; n < 200; ++n) left.insert(n);
    for (const std::vector<std::size_t>& front : pareto_fronts(points, maximise)) {
        std::set<std::size_t> undominated = left;
        std::erase_if(undominated, [&](std::size_t point) {
            return std::ranges::any_of(
                left, [&](std::size_t other) { return dominates(points[other], points[point], maximise); });
        });
        REQUIRE(std::set(front.begin(), front.end()) == undominated);
        for (const std::size_t point : front) left.erase(point);
    }
    CHECK(left.empty());
}

TEST_CASE("elites pass on unchanged, and an invalid individual has no children") {
    const auto optimiser = algorithm_named("ga").make(with({{"mutation.rate", 0.0F}}), {{genes}});
    Population population = optimiser->ask();
    const Population expected(population.size(), population[40]);
    std::vector<float> fitness(population.size(), INFINITY);
    fitness[40] = -5;
    optimiser->tell(population, fitness);
    CHECK(optimiser->ask() == expected);
}

TEST_CASE("islands breed apart, and a migrant moves one island on at each migration") {
    const auto optimiser = algorithm_named("ga").make(
        with({{"population", 40}, {"islands", 4}, {"migration.every", 5}, {"mutation.rate", 0.0F}}), {{1}});
    const float marked = optimiser->ask()[12].reals[0];
    const auto islands_with_it = [&](int generations) {
        evolve(
            *optimiser, [&](const Genome& genome) { return std::vector{genome.reals[0] == marked ? 1.0F : 0.0F}; },
            generations);
        std::set<std::size_t> islands;
        const Population population = optimiser->ask();
        for (std::size_t n = 0; n < population.size(); ++n) {
            if (population[n].reals[0] == marked) islands.insert(n / 10);
        }
        return islands;
    };
    CHECK(islands_with_it(4) == std::set<std::size_t>{1});
    CHECK(islands_with_it(1) == std::set<std::size_t>{1, 2});
    CHECK(islands_with_it(9) == std::set<std::size_t>{1, 2, 3});
    CHECK(islands_with_it(1) == std::set<std::size_t>{0, 1, 2, 3});
}

TEST_CASE("MAP-Elites fills its grid with each cell's best, and under noise a lucky score does not last") {
    Problem problem{{2, {{0, 1}, {0, 1}}}, {true}, 1, 0, {{{0, 1}, 4}, {{0, 1}, 3}}};
    const auto height = [](const Genome& genome) {
        return std::vector{genome.reals[0] + genome.reals[1], genome.reals[0], genome.reals[1]};
    };
    const auto exact = algorithm_named("map_elites").make({}, problem);
    evolve(*exact, height, 100);
    REQUIRE(exact->archive().size() == 12);
    for (const Elite& elite : exact->archive()) {
        const auto [column, row] = std::div(static_cast<int>(elite.cell), 3);
        CHECK_THAT(elite.fitness(), near((column + 1) / 4.0 + (row + 1) / 3.0, 0.04));
    }

    problem.is_noisy = true;
    const auto noisy = algorithm_named("map_elites").make({}, problem);
    evolve(
        *noisy,
        [&](const Genome& genome) {
            return std::vector{100.0F, genome.reals[0], genome.reals[1]};
        },
        1);
    evolve(*noisy, height, 400);
    for (const Elite& elite : noisy->archive()) CHECK(elite.fitness() < 2.5);
}

}  // namespace shoal::test
