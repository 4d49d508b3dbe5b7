#include "ga/optimiser.hpp"

#include <algorithm>
#include <cmath>

#include "ga/operators.hpp"
#include "tests/support/catch.hpp"

namespace shoal::test {
namespace {

constexpr std::size_t genes = 10;

float sphere(std::span<const float> genome) {
    float sum = 0;
    for (const float gene : genome) sum += (gene - 0.5F) * (gene - 0.5F);
    return sum;
}

/// Returns the last generation's least sphere value.
float evolve(Optimiser& optimiser, int generations, float sign) {
    float least = 0;
    for (int generation = 0; generation < generations; ++generation) {
        std::vector<float> fitness(optimiser.ask().size());
        for (std::size_t n = 0; n < fitness.size(); ++n) fitness[n] = sphere(optimiser.ask().of(n));
        least = std::ranges::min(fitness);
        for (float& value : fitness) value *= sign;
        optimiser.tell(fitness);
    }
    return least;
}

}  // namespace

TEST_CASE("every optimiser descends a sphere, repeats itself, resumes and keeps to bounds") {
    for (const Algorithm& algorithm : algorithms()) {
        INFO(algorithm.name);
        const Settings settings = Settings::defaults(algorithm.options);
        const Problem minimise{genes, {}, false, 7};
        const auto whole = algorithm.make(settings, minimise, {});
        CHECK(evolve(*whole, 60, 1) < 1e-3);

        const auto first_half = algorithm.make(settings, minimise, {});
        evolve(*first_half, 25, 1);
        const auto second_half = algorithm.make(settings, minimise, first_half->save());
        evolve(*second_half, 35, 1);
        CHECK(second_half->ask().values == whole->ask().values);

        const auto mirrored = algorithm.make(settings, {genes, {}, true, 7}, {});
        evolve(*mirrored, 60, -1);
        CHECK(mirrored->ask().values == whole->ask().values);

        CHECK(algorithm.make(settings, {genes, {}, false, 8}, {})->ask().values !=
              algorithm.make(settings, minimise, {})->ask().values);

        const auto bounded = algorithm.make(settings, {genes, std::vector(genes, Range{1, 3}), false, 7}, {});
        CHECK_THAT(evolve(*bounded, 60, 1), near(genes * 0.25, 0.05));
        CHECK(std::ranges::min(bounded->ask().values) >= 1);
        CHECK(std::ranges::max(bounded->ask().values) <= 3);
    }
}

TEST_CASE("NaN and infinity rank last either way, and ties go to the lower index") {
    const std::vector<float> fitness = {NAN, 2, INFINITY, 1, -INFINITY, 2};
    CHECK(Ranking(fitness, true).order == std::vector<std::size_t>{1, 5, 3, 0, 2, 4});
    CHECK(Ranking(fitness, false).order == std::vector<std::size_t>{3, 1, 5, 0, 2, 4});
    CHECK(Ranking(fitness, true).valid == 3);
}

TEST_CASE("elites pass on unchanged, and an invalid individual has no children") {
    Settings settings = Settings::defaults(genetic_algorithm().options);
    settings.values["mutation.rate"] = 0.0F;
    const auto optimiser = genetic_algorithm().make(settings, {genes}, {});
    const Population before = optimiser->ask();
    std::vector<float> fitness(before.size(), INFINITY);
    fitness[40] = -5;
    optimiser->tell(fitness);
    for (std::size_t n = 0; n < before.size(); ++n) REQUIRE(std::ranges::equal(optimiser->ask().of(n), before.of(40)));
}

TEST_CASE("the operators act at the rates that they are given") {
    constexpr std::size_t many = 100'000;
    const std::vector<float> ones(many, 1);
    std::vector<float> genome(many);
    cross_uniformly(genome, ones, 0, {});
    CHECK(std::ranges::count(genome, 1.0F) == 0);
    cross_uniformly(genome, ones, 1, {});
    CHECK_THAT(static_cast<double>(std::ranges::count(genome, 1.0F)) / many, near(0.5, 0.007));

    genome.assign(many, 0);
    mutate_normally(genome, {}, 0.1F, 0.2F, {});
    Mean variance;
    for (const float gene : genome) {
        if (gene != 0) variance.add(gene * gene);
    }
    CHECK_THAT(static_cast<double>(std::ranges::count(genome, 0.0F)) / many, near(0.9, 0.004));
    CHECK_THAT(std::sqrt(variance.value()), near(0.2, 0.006));

    // The best of 10 wins a tournament of 3 unless all three entrants are others.
    const Ranking ranking(std::vector<float>{0, 1, 2, 3, 9, 4, 5, 6, 7, 8}, true);
    Mean wins;
    for (std::size_t n = 0; n < many; ++n) wins.add(tournament(ranking, 3, 0, {.individual = n}) == 4 ? 1 : 0);
    CHECK_THAT(wins.value(), near(1 - 0.9 * 0.9 * 0.9, 0.006));
}

}  // namespace shoal::test
