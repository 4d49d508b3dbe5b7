#include "sim/relay.hpp"

#include "tests/support/catch.hpp"
#include "tests/support/impostor.hpp"
#include "tests/support/support.hpp"

namespace shoal::test {

TEST_CASE("a relay of launches gives each world its own scores, also after a failure") {
    const Experiment experiment = experiment_from("{model: flock, params: {agents: 8, steps: 5}}");
    const Scenario& scenario = experiment.settings[0].scenario;
    const Lineup lineup(scenario, {{Genome{random_genes(178, 1)}, Genome{random_genes(178, 2)}}});
    std::vector<World> worlds;
    for (std::uint32_t n = 0; n < 20'000; ++n)
        worlds.push_back(lineup.world(scenario, {0, Purpose::test_episode, 0, n / 3}));
    const auto lay_out = [&](std::size_t first, std::span<World> part) {
        std::ranges::copy(std::span(worlds).subspan(first, part.size()), part.begin());
    };
    std::vector<float> alone;
    const Program reference(cpu(), scenario);
    Evaluator evaluator(cpu(), {});
    for (const World& world : worlds)
        std::ranges::copy(evaluator.evaluate(reference, {&world, 1}).values, std::back_inserter(alone));

    for (const auto& [label, real] : all_devices()) {
        if (!real->info().is_gpu && real.get() != &cpu()) continue;
        INFO(label);
        Impostor device(*real);
        device.described.is_gpu = true;
        const Program program(device, scenario);
        Relay relay(device, {});
        device.good_launches = 2;
        CHECK_THROWS(relay.evaluate(program, worlds.size(), lay_out));
        device.good_launches = INT_MAX;
        const bool same = relay.evaluate(program, worlds.size(), lay_out).values == alone;
        CHECK(same);
        CHECK(relay.evaluate(program, 0, lay_out).values.empty());
    }
}

}  // namespace shoal::test
