// The optimisers against their reference implementations, whose figures bench/optimiser_peers.py prints, and against
// the results that are known for the shipped models.

#include <fmt/ranges.h>

#include "tests/ga/functions.hpp"
#include "tests/support/studies.hpp"
#include "tests/validation/validation.hpp"

namespace shoal::test {
namespace {

constexpr std::uint32_t seeds = 20;

float standard_function(const std::string& name, const std::vector<float>& x) {
    double sum = 0;
    for (std::size_t n = 0; n < x.size(); ++n) {
        const double own = x[n];
        if (name == "sphere") sum += own * own;
        if (name == "ellipsoid") sum += std::pow(1e6, static_cast<double>(n) / 9) * own * own;
        if (name == "Rosenbrock" && n + 1 < x.size())
            sum += 100 * std::pow(x[n + 1] - own * own, 2) + std::pow(1 - own, 2);
    }
    return static_cast<float>(sum);
}

std::vector<float> zdt(int number, const std::vector<float>& x) {
    const double g = 1 + 9 * std::accumulate(x.begin() + 1, x.end(), 0.0) / 29;
    const double ratio = x[0] / g;
    const double wave = number == 3 ? ratio * std::sin(10 * std::acos(-1.0) * x[0]) : 0;
    return {x[0], static_cast<float>(g * (1 - (number == 2 ? ratio * ratio : std::sqrt(ratio)) - wave))};
}

/// Up to (1.1, 1.1), of a front that is sorted by its first objective.
double hypervolume(const Elites& front) {
    double volume = 0;
    double ceiling = 1.1;
    for (const Elite& member : front) {
        if (member.outcome[1] >= ceiling) continue;
        volume += (1.1 - member.outcome[0]) * (ceiling - member.outcome[1]);
        ceiling = member.outcome[1];
    }
    return volume;
}

Sample heldout_of(const std::string& file, const Sets& sets) {
    const Scratch scratch;
    evolve(load_experiment(source_folder() / "experiments" / file, sets), scratch / "out", best_device());
    Sample scores;
    for (const auto& row : table_of(read_file(scratch / "out/runs.csv")))
        scores.push_back(std::stod(row.at("heldout")));
    return scores;
}

}  // namespace

TEST_CASE("cmaes needs at most a quarter more evaluations than pycma", "[validation]") {
    const auto [name, population, pycma] = GENERATE(table<std::string, int, double>({{"sphere", 10, 1345},
                                                                                     {"ellipsoid", 10, 3935},
                                                                                     {"Rosenbrock", 10, 5230},
                                                                                     {"sphere", 128, 9600},
                                                                                     {"ellipsoid", 128, 14'400},
                                                                                     {"Rosenbrock", 128, 22'016}}));
    const Function function = [&name = name](const Genome& genome) {
        return std::vector{standard_function(name, genome.reals)};
    };
    Sample evaluations;
    for (std::uint32_t seed = 0; seed < seeds; ++seed) {
        Problem problem{{10}, {false}, seed};
        problem.founders = std::make_shared<Population>(1, Genome{std::vector(10, name == "Rosenbrock" ? 0.0F : 1.0F)});
        const auto optimiser =
            algorithm_named("cmaes").make(with({{"population", population}, {"initial.sigma", 0.5F}}), problem);
        int count = 0;
        for (; count < 4 * pycma && (count == 0 || optimiser->best().value().fitness() >= 1e-8); count += population) {
            evolve(*optimiser, function, 1);
        }
        evaluations.push_back(count);
    }
    expect_within(fmt::format("`cmaes`, {}, population {}: evaluations", name, population), median(evaluations), 0,
                  1.25 * pycma, fmt::format("pycma's {}, and a quarter", pycma));
}

TEST_CASE("nsga2 reaches 99% of pymoo's hypervolume", "[validation]") {
    const auto [number, early, late] =
        GENERATE(table<int, double, double>({{1, 0.84662, 0.86968}, {2, 0.49454, 0.53638}, {3, 1.29201, 1.32754}}));
    std::map<int, Sample> volumes;
    for (std::uint32_t seed = 0; seed < seeds; ++seed) {
        const auto optimiser = algorithm_named("nsga2").make(
            with({{"population", 100}}), {{30, std::vector(30, Range{0, 1})}, {false, false}, seed});
        for (const int generations : {100, 250}) {
            evolve(
                *optimiser, [number = number](const Genome& genome) { return zdt(number, genome.reals); },
                generations - static_cast<int>(optimiser->generation()));
            volumes[generations].push_back(hypervolume(optimiser->archive()));
        }
    }
    for (const auto& [generations, pymoo] : {std::pair{100, early}, {250, late}}) {
        expect_within(fmt::format("`nsga2`, ZDT{}, {} generations: hypervolume", number, generations),
                      median(volumes[generations]), 0.99 * pymoo, HUGE_VAL, fmt::format("99% of pymoo's {}", pymoo));
    }
}

TEST_CASE("ga, cmaes and pgpe each beat random search on flock, in every seed", "[validation]") {
    const auto scores = [](const std::string& algorithm) {
        return heldout_of("flock.yaml", {"seeds=4", "params.agents=32", "evolution.algorithm=" + algorithm});
    };
    const double luckiest = std::ranges::max(scores("random"));
    for (const std::string algorithm : {"ga", "cmaes", "pgpe"}) {
        INFO(algorithm);
        CHECK(std::ranges::min(scores(algorithm)) > luckiest);
    }
}

TEST_CASE("the default GA reaches the heldout target on flock", "[validation]") {
    const Sample scores = heldout_of("flock.yaml", {is_full_size() ? "seeds=10" : "seeds=1"});
    expect_at_least("The default GA: mean heldout", mean(scores), 0.5);
}

TEST_CASE("a small GA does as well as aggregation's published controller", "[validation]") {
    const Sample costs = heldout_of("aggregation.yaml", {});
    REQUIRE(costs.size() == 10);
    expect_at_least("A small GA: runs of 10 with a cost of at most 38",
                    percent(costs, [](double cost) { return cost <= 38; }) / 10, 8);
    fmt::print("costs from {:.1f} to {:.1f}\n", std::ranges::min(costs), std::ranges::max(costs));
}

TEST_CASE("pgpe trains boids as EvoJAX does", "[validation]") {
    const Sample returns = heldout_of("boids.yaml", {is_full_size() ? "seeds=3" : "seeds=1"});
    expect_at_least("PGPE: median return", median(returns), -126);
    fmt::print("returns of {:.1f}\n", fmt::join(returns, ", "));
}

}  // namespace shoal::test
