// Each operator against the distribution that defines it.

#include <cmath>
#include <numeric>
#include <set>

#include "ga/selection.hpp"
#include "ga/variation.hpp"
#include "tests/ga/functions.hpp"
#include "tests/support/catch.hpp"

namespace shoal::test {
namespace {

constexpr std::size_t many = 100'000;

Settings filled(Settings settings, const char* genome = "reals") {
    settings.values["genome"] = genome;
    settings.fill(algorithm_named("ga").options);
    return settings;
}

template <class Gene, class Test>
double share(const std::vector<Gene>& genes, const Test& test) {
    return static_cast<double>(std::ranges::count_if(genes, test)) / static_cast<double>(genes.size());
}

/// Of a parent of zeros and a mate of ones.
std::vector<float> crossed(const char* kind, std::size_t genes, std::size_t individual = 0,
                           std::vector<Range> bounds = {}) {
    Genome child;
    const Crossover crossover(filled(with({{"crossover.kind", kind}})));
    crossover(child, {std::vector<float>(genes, 0)}, {std::vector<float>(genes, 1)}, Limits({genes, std::move(bounds)}),
              Luck{}.of(individual));
    return child.reals;
}

std::vector<float> mutated(const Settings& settings, std::vector<Range> bounds = {}) {
    Genome genome{std::vector<float>(many)};
    Mutation(filled(settings))(genome, Limits({many, std::move(bounds)}), {});
    return genome.reals;
}

}  // namespace

TEST_CASE("selection draws each place with the chance that its kind gives") {
    const auto [settings, fitness, chances] = GENERATE(table<Settings, std::vector<float>, std::vector<double>>({
        {with({{"selection.size", 2}}), {9, 3, 2, 1}, {7 / 16.0, 5 / 16.0, 3 / 16.0, 1 / 16.0}},
        {with({{"selection.kind", "proportional"}}), {5, 3, 2, 0}, {0.5, 0.3, 0.2, 0}},
        {with({{"selection.kind", "proportional"}}), {1, -1, -2, -3}, {4 / 7.0, 2 / 7.0, 1 / 7.0, 0}},
        {with({{"selection.kind", "proportional"}}), {1, 2, 4, 4}, {0.6, 0.4, 0, 0}},
        {with({{"selection.kind", "proportional"}}), {0, 0, 0, 0}, {0.25, 0.25, 0.25, 0.25}},
        {with({{"selection.kind", "rank"}, {"selection.pressure", 1.6F}}), {9, 3, 2, 1}, {0.4, 0.3, 0.2, 0.1}},
        {with({{"selection.kind", "truncation"}, {"selection.share", 0.5F}}), {9, 3, 2, 1}, {0.5, 0.5, 0, 0}},
    }));
    const Selection selection(filled(settings), fitness, fitness.front() >= fitness.back());
    std::vector<double> drawn(4);
    for (std::size_t n = 0; n < many; ++n) drawn.at(selection(n % 2, Luck{}.of(n / 2))) += 1.0 / many;
    for (std::size_t place = 0; place < 4; ++place)
        CHECK_THAT(drawn[place], near(chances[place], chances[place] > 0 ? 0.007 : 0));
}

TEST_CASE("crossover takes genes from the places and with the spread that its kind gives") {
    CHECK_THAT(share(crossed("uniform", many + 5), [](float gene) { return gene == 1; }), near(0.5, 0.007));
    std::set<std::vector<float>> one_point;
    std::set<std::vector<float>> two_point;
    for (std::size_t n = 0; n < 100; ++n) {
        one_point.insert(crossed("one_point", 4, n));
        two_point.insert(crossed("two_point", 4, n));
    }
    CHECK(one_point == std::set<std::vector<float>>{{0, 1, 1, 1}, {0, 0, 1, 1}, {0, 0, 0, 1}});
    CHECK(two_point == std::set<std::vector<float>>{{0, 1, 0, 0}, {0, 1, 1, 0}, {0, 0, 1, 0}});

    const std::vector<float> blended = crossed("blend", many);
    CHECK_THAT(std::ranges::min(blended), near(-0.5, 0.001));
    CHECK_THAT(std::ranges::max(blended), near(1.5, 0.001));
    CHECK_THAT(share(blended, [](float gene) { return gene < 0; }), near(0.25, 0.006));

    // Half of the genes cross. Their spread is below b < 1 with the chance b^(eta + 1) / 2, and above 1 / b alike.
    const std::vector<float> binary = crossed("sbx", many);
    CHECK_THAT(share(binary, [](float gene) { return std::abs(2 * gene - 1) < 0.95F; }),
               near(std::pow(0.95, 16) / 4, 0.004));
    CHECK_THAT(share(binary, [](float gene) { return 2 * gene - 1 > 1 / 0.95F; }), near(std::pow(0.95, 16) / 8, 0.003));
    CHECK(share(crossed("sbx", many, 0, std::vector(many, Range{-0.01F, 1})), [](float gene) { return gene >= 1; }) <
          1e-4);
}

TEST_CASE("mutation changes genes at the rate and by the steps that it is given") {
    const std::vector<float> normal = mutated(with({{"mutation.rate", 0.1F}, {"mutation.sigma", 0.2F}}));
    CHECK_THAT(share(normal, [](float gene) { return gene != 0; }), near(0.1, 0.004));
    CHECK_THAT(share(normal, [](float gene) { return gene > 0.2F; }), near(0.1 * 0.1587, 0.0015));
    // A gene's luck is its own, whatever the rate.
    const std::vector<float> more = mutated(with({{"mutation.rate", 0.3F}, {"mutation.sigma", 0.2F}}));
    CHECK(std::ranges::equal(normal, more, [](float a, float b) { return a == 0 || a == b; }));

    // A step is more than d widths with the chance (1 - d)^(eta + 1).
    const Settings polynomial = with({{"mutation.kind", "polynomial"}, {"mutation.rate", 1.0F}});
    CHECK_THAT(share(mutated(polynomial), [](float gene) { return gene > 0.1F; }), near(std::pow(0.95, 21) / 2, 0.005));
    CHECK(share(mutated(polynomial, std::vector(many, Range{-0.01F, 2})), [](float gene) { return gene <= -0.01F; }) <
          1e-4);
}

TEST_CASE("a self-adapting step shrinks near an optimum, and so gets closer than a fixed one") {
    const auto reached = [](const char* kind) {
        const auto optimiser =
            algorithm_named("ga").make(with({{"mutation.kind", kind}, {"mutation.rate", 1.0F}}), {{8}, {false}});
        evolve(
            *optimiser,
            [](const Genome& genome) {
                return std::vector{
                    std::inner_product(genome.reals.begin(), genome.reals.end(), genome.reals.begin(), 0.0F)};
            },
            80);
        return optimiser->best().value();
    };
    CHECK(reached("adaptive").fitness() < 1e-4 * reached("gaussian").fitness());
    CHECK(reached("adaptive").genome.step < 0.01);
}

TEST_CASE("bytes are redrawn, duplicated and deleted at their rates, and within their lengths") {
    const GenomeForm form{0, {}, {42, 213}};
    const Mutation mutation(filled({}, "bytes"));
    const auto changes = [&](std::size_t length) {
        std::vector<int> growth;
        Mean redrawn;
        for (std::size_t n = 0; n < 5000; ++n) {
            Genome genome{{}, std::vector<std::uint8_t>(length)};
            mutation(genome, Limits(form), Luck{}.of(n));
            growth.push_back(static_cast<int>(genome.bytes.size()) - static_cast<int>(length));
            if (n < 200) redrawn.add(static_cast<float>(share(genome.bytes, [](int byte) { return byte != 0; })));
        }
        CHECK_THAT(redrawn.value(), near(0.005 * 255 / 256, 0.0005));
        return growth;
    };
    const std::vector<int> growth = changes(2000);
    CHECK_THAT(share(growth, [](int by) { return by > 0; }), near(0.05, 0.011));
    CHECK_THAT(share(growth, [](int by) { return by < 0; }), near(0.02, 0.007));
    CHECK_THAT(std::ranges::max(growth), near(503, 8));
    CHECK(std::ranges::max(changes(20'000)) == 0);
    CHECK(share(changes(1000), [](int by) { return by < 0; }) < 0.002);  // only after a duplication
}

TEST_CASE("a population of bytes starts as mutants of a founder with gates, and evolves") {
    const auto optimiser = algorithm_named("ga").make(
        with({{"initial.founders", 1}, {"crossover.rate", 0.5F}, {"population", 32}}), {{0, {}, {42, 213}}});
    const Population first = optimiser->ask();
    int gates = 0;
    int differences = 0;
    for (std::size_t n = 0; n + 1 < 5000; ++n) {
        gates += first[0].bytes.at(n) == 42 && first[0].bytes.at(n + 1) == 213 ? 1 : 0;
        differences += first[0].bytes[n] != first[1].bytes[n] ? 1 : 0;
    }
    CHECK(gates >= 3);
    CHECK_THAT(differences, near(5000 * 2 * 0.01, 35));
    evolve(
        *optimiser, [](const Genome& genome) { return std::vector{static_cast<float>(genome.bytes.size())}; }, 40);
    CHECK(optimiser->best().value().genome.bytes.size() > 8000);
}

TEST_CASE("normal draws have the right moments, and shuffles are uniform") {
    std::vector<float> draws(many);
    Luck{}.normals(Purpose::search_step, draws);
    CHECK_THAT(share(draws, [](float draw) { return draw > 1; }), near(0.1587, 0.004));
    CHECK_THAT(share(draws, [](float draw) { return draw < -2.5F; }), near(0.0062, 0.001));
    for (const std::ptrdiff_t lag : {0, 1, 16, 32}) {
        CHECK_THAT(std::inner_product(draws.begin() + lag, draws.end(), draws.begin(), 0.0) / many,
                   near(lag == 0 ? 1 : 0, 0.015));
    }
    std::map<std::vector<std::uint32_t>, int> orders;
    for (std::size_t n = 0; n < 6000; ++n) ++orders[Luck{}.of(n).shuffled(Purpose::seating, 3)];
    CHECK(orders.size() == 6);
    for (const auto& [order, count] : orders) CHECK_THAT(count, near(1000, 110));
}

}  // namespace shoal::test
