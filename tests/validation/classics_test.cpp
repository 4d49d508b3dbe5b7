#include "tests/validation/validation.hpp"

namespace shoal::test {
namespace {

struct Order {
    double p;
    double m;

    [[nodiscard]] std::string state() const {
        if (p < 0.35 && m < 0.35) return "swarm";
        if (p < 0.35 && m > 0.65) return "torus";
        return p > 0.65 && m < 0.35 ? "parallel" : "other";
    }
};

/// For each of the 29 levels, up and then down, the order over its last 1,000 steps in each of 30 runs.
std::vector<std::vector<Order>> couzin_ramp() {
    const Experiment experiment =
        experiment_from("{model: couzin, params: {orientation_radius: 1, ramp_levels: 14, steps: 58000}}");
    const Scenario& scenario = experiment.settings[0].scenario;
    const Program program(cpu(), scenario);
    const auto last_word = static_cast<std::size_t>(program.layout.world_at + program.layout.world_words - 1);
    std::vector<std::vector<Order>> levels(29, std::vector<Order>(30));
    for (std::uint32_t seed = 0; seed < 30; ++seed) {
        Evaluator(cpu(), {}).observe(program, {&scenario, {seed}}, [&](int step, std::span<float> store) {
            if (step == 0 || (step - 1) % 2000 < 1000) return true;
            Order& order = levels.at(static_cast<std::size_t>((step - 1) / 2000))[seed];
            order.p += store[last_word - 1] / 1000.0;  // the world's `order` and `rotation`
            order.m += store[last_word] / 1000.0;
            return true;
        });
    }
    return levels;
}

}  // namespace

TEST_CASE("vicsek orders as theory and an independent implementation say", "[validation]") {
    for (const auto& [noise, target] : {std::pair{1, 0.9196}, {2, 0.7088}, {3, 0.4436}, {4, 0.2087}}) {
        expect(fmt::format("All see all, noise {}: mean square order", noise),
               mean(simulate("vicsek", 32,
                             {"params.radius=100", fmt::format("params.noise={}", noise)})["polarisation_squared"]),
               target, 0.001);
    }
    expect("All see all, no noise: order after one step",
           mean(simulate("vicsek", 32, {"params={radius: 100, noise: 0, steps: 1, burn_in: 0}"})["polarisation"]), 1,
           0.0001);
    expect("Noise 2π: mean square order",
           mean(simulate("vicsek", 32, {"params.noise=6.2831853"})["polarisation_squared"]), 0.0025, 0.00006);
    for (const auto& [noise, target, tolerance] : {std::tuple{0.5, 0.9862, 0.001},
                                                   {1, 0.9437, 0.002},
                                                   {2, 0.7852, 0.005},
                                                   {3, 0.540, 0.012},
                                                   {4, 0.208, 0.015},
                                                   {5, 0.0623, 0.002}}) {
        expect(fmt::format("Noise {:g}: order", noise),
               mean(simulate("vicsek", 32, {fmt::format("params.noise={}", noise)})["polarisation"]), target,
               tolerance);
    }
}

TEST_CASE("couzin has its four states", "[validation]") {
    for (const auto& [name, radius, p, p_within, m, m_within] : {std::tuple{"Swarm", 1, 0.173, 0.03, 0.194, 0.06},
                                                                 {"Torus", 2, 0.100, 0.04, 0.902, 0.015},
                                                                 {"Dynamic parallel", 5, 0.906, 0.01, 0.032, 0.005},
                                                                 {"Highly parallel", 11, 0.999, 0.001, 0.022, 0.015}}) {
        auto runs = simulate("couzin", 30, {fmt::format("params.orientation_radius={}", radius)});
        expect(fmt::format("{} (radius {}): polarisation", name, radius), median(runs["polarisation"]), p, p_within);
        expect(fmt::format("{} (radius {}): milling", name, radius), median(runs["milling"]), m, m_within);
    }
}

TEST_CASE("couzin shows hysteresis", "[validation]") {
    const std::vector<std::vector<Order>> levels = couzin_ramp();
    for (const auto& [range, first, last, state] : {std::tuple{"Rising, at 1", 0U, 0U, "swarm"},
                                                    {"Rising, 1.5 to 3", 2, 8, "torus"},
                                                    {"Rising from 4.25", 13, 14, "parallel"},
                                                    {"Falling to 1.5", 14, 26, "parallel"},
                                                    {"Falling, at 1", 28, 28, "swarm"}}) {
        std::ptrdiff_t fewest = 30;
        for (std::size_t level = first; level <= last; ++level) {
            fewest = std::min(fewest, std::ranges::count(levels[level], state, &Order::state));
        }
        expect_at_least(fmt::format("{}: fewest runs of 30 that are {}", range, state), static_cast<double>(fewest),
                        26);
    }
    for (const auto& [way, level, p, m] : {std::tuple{"Rising", 6U, 0.10, 0.90}, {"Falling", 22, 0.91, 0.05}}) {
        Sample ps;
        Sample ms;
        for (const Order& order : levels[level]) {
            ps.push_back(order.p);
            ms.push_back(order.m);
        }
        expect(fmt::format("{}, at 2.5: polarisation", way), median(ps), p, 0.04);
        expect(fmt::format("{}, at 2.5: milling", way), median(ms), m, 0.04);
    }
}

TEST_CASE("aggregation's robots move as their wheels say", "[validation]") {
    const Scratch scratch;
    const auto first_steps = [&](int agents, const std::string& start) {
        simulate("aggregation", 1, {fmt::format("params={{agents: {}, steps: 1}}", agents)},
                 {.start = scratch.write("start.csv", "x,y,angle\n" + start), .exports = {scratch / "t.csv"}});
        const auto row = table_of(read_file(scratch / "t.csv")).at(static_cast<std::size_t>(agents));
        return std::tuple{std::stod(row.at("x")), std::stod(row.at("y")), std::stod(row.at("angle"))};
    };
    const auto [x, y, turn] = first_steps(1, "0,0,0\n");
    expect("Seeing nothing: radius of the circle, cm", std::hypot(x, y) / (2 * std::sin(std::abs(turn) / 2)), 14.45,
           0.02);
    expect("Seeing nothing: turn, rad/s", turn * 10, -0.753, 0.001);
    CHECK(x < 0);
    const auto [x2, y2, spin] = first_steps(2, "0,0,0\n500,3,0\n");
    expect("Seeing a robot: turn, rad/s", spin * 10, -5.020, 0.001);
    CHECK(std::hypot(x2, y2) == 0);
}

TEST_CASE("aggregation's published controller gathers, and few random ones do", "[validation]") {
    for (const auto& [agents, size, runs, initial, cost, spread, joined] :
         {std::tuple{10, 200, 500, std::pair{1104.0, 50.0}, std::pair{34.1, 2.0}, std::pair{21.8, 1.0},
                     std::pair{86.0, 98.0}},
          {50, 450, 100, {30300, 1400}, {1390, 180}, {327, 20}, {96, 100}}}) {
        const std::string params = fmt::format("params={{agents: {}, start_size: {}}}", agents, size);
        const std::string label = fmt::format("{} robots: ", agents);
        expect(label + "first spread",
               mean(simulate("aggregation", runs, {params, "params={steps: 1, top_speed: 0}"})["spread"]),
               initial.first, initial.second);
        auto found = simulate("aggregation", runs, {params});
        expect(label + "cost", mean(found["cost"]), cost.first, cost.second);
        expect(label + "last spread", mean(found["spread"]), spread.first, spread.second);
        expect_within(label + "one cluster at the end, %",
                      percent(found["groups"], [](double groups) { return groups == 1; }), joined.first, joined.second,
                      fmt::format("{:g} to {:g}", joined.first, joined.second));
    }

    const Experiment experiment = experiment_from("model: aggregation");
    const Scenario& scenario = experiment.settings[0].scenario;
    std::vector<Lineup> controllers;
    std::vector<World> worlds;
    for (std::uint32_t n = 0; n < 1000; ++n) controllers.emplace_back(scenario, sample_genomes(scenario, n));
    for (std::uint32_t n = 0; n < 8000; ++n) worlds.push_back(controllers[n / 8].world(scenario, {n}));
    const Scores scores = Evaluator(best_device(), {}).evaluate(Program(best_device(), scenario), worlds);
    Sample costs(1000);
    for (std::size_t n = 0; n < worlds.size(); ++n) costs[n / 8] += scores.of(n)[0] / 8.0;
    expect("1,000 random controllers: median cost", median(costs), 1260, 400);
    expect_below("1,000 random controllers: cost below 40, %", percent(costs, [](double cost) { return cost < 40; }),
                 1);
}

TEST_CASE("predation's tactics catch what an independent implementation's do", "[validation]") {
    const std::array<std::string, 4> tactics = {"nearest", "central", "peripheral", "dispersing"};
    std::vector<Sample> catches;
    for (const auto& [condition, params, tolerance, targets] :
         {std::tuple{"Default", "rest: 30", 0.3, std::array{2.77, 0.67, 3.11, 4.93}},
          {"Delayed response", "escape_radius: 50, escape_weight: 12", 0.3, {1.81, 0.96, 1.22, 5.40}},
          {"No confusion", "confusion_radius: 0", 0.5, {10.99, 7.80, 5.50, 6.51}}}) {
        Sample& row = catches.emplace_back();
        for (std::size_t n = 0; n < tactics.size(); ++n) {
            row.push_back(mean(simulate("predation", 500,
                                        {fmt::format("params={{tactic: {}, {}}}", tactics.at(n), params)})["catches"]));
            expect(fmt::format("{}, {}: catches", condition, tactics.at(n)), row.back(), targets.at(n), tolerance);
        }
    }
    CHECK(mean(catches[2]) > mean(catches[0]));
    CHECK(mean(catches[0]) > mean(catches[1]));
    CHECK(std::ranges::max(catches[0]) == catches[0][3]);
}

TEST_CASE("boids returns what EvoJAX does for a constant turn", "[validation]") {
    const Scratch scratch;
    std::string start = "x,y,angle\n";
    for (int i = 0; i < 30; ++i)
        start += fmt::format("{},{},{}\n", (37 * i + 11) % 101 / 101.0, (13 * i * i + 7) % 103 / 103.0, 0.7 * i);
    start = scratch.write("start.csv", start);
    const std::string constant = "controllers.boid.kind=vector";
    expect("Fixed start: first reward",
           simulate("boids", 1, {constant, "params.steps=1"}, {.start = start})["fitness"][0], -0.67898, 0.0001);
    for (const auto& [turn, average, within, deviation, deviation_within, fixed] :
         {std::tuple{"0", -181.68, 0.9, 7.5, 0.7, -173.46}, {"0.5", -181.63, 1.1, 9.3, 0.8, -180.69}}) {
        const std::string genome = scratch.write("genome", turn);
        const std::string label = fmt::format("Turn {}: ", turn);
        auto runs = simulate("boids", 2000, {constant}, {{genome}});
        expect(label + "return", mean(runs["fitness"]), average, within);
        expect(label + "its standard deviation", std::sqrt(covariance(runs["fitness"], runs["fitness"])), deviation,
               deviation_within);
        expect_below(label + "highest return", std::ranges::max(runs["fitness"]), -75);
        expect(label + "return from the fixed start", simulate("boids", 1, {constant}, {{genome}, start})["fitness"][0],
               fixed, 0.3);
        if (std::string_view(turn) != "0") continue;
        expect(label + "alignment", mean(runs["alignment"]), 46.12, 0.7);
        expect(label + "separation", mean(runs["separation"]), 84.84, 0.3);
    }
}

}  // namespace shoal::test
