// Gathers that meet only those in nearby bins.

#include "core/environment.hpp"
#include "sim/assembly/kernel_source.hpp"
#include "sim/evaluator.hpp"
#include "study/devices.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/impostor.hpp"
#include "tests/support/support.hpp"

namespace shoal::test {
namespace {

// Each step scatters the agents afresh. Many stand on the bins' edges or a rounding step beside them, and so at the
// very edge of each other's reach. For some steps they huddle, so that binning lapses, and is taken up again.
constexpr const char* scattering_rules = R"(
float spot(const World* world, Random* rng) {{
    const float edge = random_int(rng, 64) / 64.0 * (1 + (random_int(rng, 3) - 1) * 1.2e-7);
    const float share = random_uniform(rng) < 0.7 ? edge : random_uniform(rng);
    return world->shift + 0.7 * share * (world->step >= 3 && world->step < 6 ? 0.01 : 1);
}}
void scatter_a_act(A* me, const World* world, Random* rng) {{
    me->position = {0};
    me->mark = random_uniform(rng);
    me->alive = random_uniform(rng) < 0.995;
}}
void scatter_b_act(B* me, const World* world, Random* rng) {{ me->position = {0}; }}

void near_begin(NearSeen* seen) {{ seen->least = INFINITY; }}
void near_see(NearSeen* seen, const A* other, vec{1} offset) {{
    seen->sum += offset.x * other->mark + offset.y;
    seen->order = seen->order * 31 + other->id + other->hash;
    if (dot(offset, offset) < seen->least) {{
        seen->least = dot(offset, offset);
        seen->id = other->id;
    }}
}}
void near_act(A* me, const NearSeen* seen) {{ me->hash += seen->order + seen->id + (int)(seen->sum * 1e6); }}

bool costly_when(const B* me) {{ return me->id % 7 != 3; }}
void costly_see(CostlySeen* seen, const A* other, vec{1} offset) {{
    if (offset.x > 0) seen->chain = 0.5 * seen->chain + sin(offset.y) * exp(other->mark) + atan2(offset.y, offset.x);
}}
void costly_act(B* me, const CostlySeen* seen) {{ me->chain += seen->chain; }}

void hashes_add(HashesSums* sum, const A* agent) {{ sum->hashes += agent->hash & 0xffff; }}
void hashes_update(World* world, const HashesSums* sum) {{ world->fitness += sum->hashes % 9973; }}
void chains_add(ChainsSums* sum, const B* agent) {{ sum->chains += agent->chain; }}
void chains_update(World* world, const ChainsSums* sum) {{ world->chains += sum->chains; }}
)";

Scenario scattering(int dimensions, const std::string& boundary, int count) {
    const std::string spots = dimensions == 2 ? "vec2(spot(world, rng), spot(world, rng))"
                                              : "vec3(spot(world, rng), spot(world, rng), spot(world, rng))";
    return scenario_from(fmt::format(R"(
space: {{dimensions: {}, boundary: {}{}}}
params: {{steps: 40, radius: 0.1, shift: 0}}
species:
  a: {{count: {}, mortal: true, state: {{mark: float, hash: int}}}}
  b: {{count: 40, state: [chain]}}
step:
  - {{phase: scatter_a, species: a}}
  - {{phase: scatter_b, species: b}}
  - {{phase: near, species: a, sees: {{a: radius}}, seen: {{sum: float, least: float, id: int, order: int}}}}
  - {{phase: costly, species: b, sees: {{a: radius}}, seen: [chain]}}
  - {{phase: hashes, over: a, sums: {{hashes: int}}}}
  - {{phase: chains, over: b, sums: [chains]}}
objectives: {{fitness: maximise}}
metrics: {{chains: Their sum.}})",
                                     dimensions, boundary, boundary == "open" ? "" : ", size: 0.7", count),
                         fmt::format(fmt::runtime(scattering_rules), spots, dimensions));
}

/// Of worlds that share launches and blocks, though their reaches, places and lengths differ.
std::vector<float> scores_on(Device& device, const Scenario& usual) {
    std::vector<Scenario> scenarios;
    for (const float shift : {0.0F, -0.3F, 30'000.0F}) {
        for (const float radius : {0.7F / 64, 0.7F / 32, 0.7F / 16, 0.1F, 0.175F, 0.3F, 1e-30F, 1e30F}) {
            Scenario& own = scenarios.emplace_back(usual);
            own.steps -= static_cast<int>(scenarios.size() % 3);
            own.params[1] = radius;
            own.params[2] = shift;
        }
    }
    const Lineup lineup(usual);
    std::vector<World> worlds;
    worlds.reserve(scenarios.size());
    for (const Scenario& own : scenarios)
        worlds.push_back(lineup.world(own, {static_cast<std::uint32_t>(worlds.size())}));
    worlds.pop_back();  // so that the last block has a spare team
    return Evaluator(device, {}).evaluate(Program(device, usual), worlds).values;
}

}  // namespace

TEST_CASE("culled gathers give the bits of plain ones") {
    const auto [dimensions, boundary, count] = GENERATE(table<int, std::string, int>(
        {{2, "periodic", 128}, {2, "periodic", 300}, {3, "periodic", 70}, {2, "walled", 100}, {3, "open", 161}}));
    INFO(dimensions << "D " << boundary << ", " << count);
    const Scenario scenario = scattering(dimensions, boundary, count);
    CHECK(kernel_source(scenario, Layout(scenario, culling_cpu().limits())).find("Near_gather_A_bin(") !=
          std::string::npos);
    const std::vector<float> plain = scores_on(scalar_cpu(), scenario);
    CHECK(scores_on(culling_cpu(), scenario) == plain);
    for (const auto& [label, device] : all_devices()) {
        if (!device->info().is_gpu) continue;
        INFO(label);
        Impostor other(*device);
        CHECK(scores_on(other, scenario) == plain);
        other.is_full = true;
        CHECK(scores_on(other, scenario) == plain);
        other.claimed.culling = std::min(other.claimed.culling, Culling::bins);
        CHECK(scores_on(other, scenario) == plain);
        other.claimed.on_chip_bytes = 0;
        CHECK(scores_on(other, scenario) == plain);
    }
}

TEST_CASE("culled gathers run briefly for a race or memory checker", "[.races]") {
    const ChosenDevice chosen = named_devices(environment("SHOAL_TEST_DEVICE", "opencl"), 0).devices.front();
    Impostor device(*chosen.device);
    device.is_full = true;
    for (const char* boundary : {"periodic", "walled"}) {
        Scenario scenario = scattering(2, boundary, 100);
        scenario.steps = 3;
        CHECK(scores_on(device, scenario) == scores_on(scalar_cpu(), scenario));
    }
}

TEST_CASE("a launch tells its kernel how full the GPU is, with the worlds of other launches") {
    const Experiment experiment = experiment_from("{model: flock, params: {agents: 8, steps: 1}}");
    const Scenario& scenario = experiment.settings[0].scenario;
    const Lineup lineup(scenario);
    const World world = lineup.world(scenario, {});
    Impostor device(cpu());
    Program program(device, scenario);
    int told = 0;
    device.on_launch = [&](const Launch& launch) { told = launch.fullness; };
    const auto fullness_among = [&](std::size_t worlds) {
        Evaluator evaluator(device, {});
        evaluator.load(program, {&world, 1}, worlds);
        (void)evaluator.finish();
        return told;
    };
    CHECK(fullness_among(0) == Launch::full);

    program.layout.is_gpu = true;
    device.described.units = 100;
    CHECK(fullness_among(0) < Launch::full / 4);
    CHECK(fullness_among(100) == fullness_among(0));
    CHECK(fullness_among(1600) > Launch::full / 2);
    CHECK(fullness_among(1600) < Launch::full);
    CHECK(fullness_among(100'000) == Launch::full);
}

TEST_CASE("culling never costs a store its place on chip") {
    const Scenario scenario = scattering(2, "periodic", 128);
    DeviceLimits limits{1, 1024, 32, 49'152, true, Culling::cards};
    for (const Culling fits : {Culling::cards, Culling::bins, Culling::none}) {
        const Layout layout(scenario, limits);
        CHECK(layout.culling == fits);
        CHECK(layout.store_is_on_chip);
        limits.on_chip_bytes = static_cast<std::size_t>(layout.store_words) * sizeof(float) - 1;
    }
}

}  // namespace shoal::test
