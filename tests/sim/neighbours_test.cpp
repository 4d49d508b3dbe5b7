#include <cmath>
#include <random>

#include "tests/support/catch.hpp"
#include "tests/support/support.hpp"

namespace shoal::test {
namespace {

// Each `a` looks for others of both species in two ways: by the phase's search, and by testing them all.
constexpr const char* rules = R"(
auto somewhere(const World* world, Random* rng) {{
    auto unit = {0};
    // A third lie in a clump, and a third on a lattice whose spacing is just within reach.
    const float kind = random_uniform(rng);
    if (kind < 0.33) unit = unit * 0.02 - 0.01;
    else if (kind < 0.66) unit = lattice(unit * world->size, world->radius * 0.9999999) / world->size;
    return unit * world->size + world->shift;
}}
void place_a_act(A* me, const World* world, Random* rng) {{
    me->position = somewhere(world, rng);
    me->alive = random_uniform(rng) < 0.9;
}}
void place_b_act(B* me, const World* world, Random* rng) {{ me->position = somewhere(world, rng); }}

int mark(int id) {{ return (id + 1) * (id + 7919); }}
void search_see_a(SearchSeen* seen, const A* other) {{ seen->sum += mark(other->id); seen->order = seen->order * 31 + other->id; }}
void search_see_b(SearchSeen* seen, const B* other) {{ seen->sum += mark(-other->id - 2); }}
void search_act(A* me, const SearchSeen* seen) {{ me->searched = seen->sum; me->order = seen->order; }}

bool within(auto offset, float radius) {{ return dot(offset, offset) < radius * radius; }}
void scan_see_a(ScanSeen* seen, const A* other, vec{1} offset, const World* world) {{
    if (within(offset, world->radius)) seen->sum += mark(other->id);
}}
void scan_see_b(ScanSeen* seen, const B* other, vec{1} offset, const World* world) {{
    if (within(offset, world->other_radius)) seen->sum += mark(-other->id - 2);
}}
void scan_act(A* me, const ScanSeen* seen) {{ me->scanned = seen->sum; }}
)";

Scenario searching(int dimensions, const std::string& boundary, int count, int others) {
    const std::string description =
        fmt::format(R"(
space: {{dimensions: {}, boundary: {}{}}}
params: {{steps: 1, size: 1, radius: 1, other_radius: 1, shift: 0}}
species:
  a: {{count: {}, mortal: true, state: {{searched: int, scanned: int, order: int}}}}
  b: {{count: {}}}
setup: [{{phase: place_a, species: a}}, {{phase: place_b, species: b}}]
step:
  - {{phase: search, species: a, sees: {{a: radius, b: other_radius}}, seen: {{sum: int, order: int}}}}
  - {{phase: scan, species: a, sees: {{a: all, b: all}}, seen: {{sum: int}}}}
objectives: {{fitness: maximise}})",
                    dimensions, boundary, boundary == "open" ? "" : ", size: size", count, others);
    const std::string helpers = R"(
vec2 lattice(vec2 v, float by) { return vec2(floor(v.x / by), floor(v.y / by)) * by; }
vec3 lattice(vec3 v, float by) { return vec3(floor(v.x / by), floor(v.y / by), floor(v.z / by)) * by; })";
    const std::string unit = dimensions == 2 ? "vec2(random_uniform(rng), random_uniform(rng))"
                                             : "vec3(random_uniform(rng), random_uniform(rng), random_uniform(rng))";
    return scenario_from(description, helpers + fmt::format(fmt::runtime(rules), unit, dimensions));
}

}  // namespace

TEST_CASE("the search by cell finds the neighbours that brute force finds, in one order on every device") {
    const auto [dimensions, boundary, count, others] =
        GENERATE(table<int, std::string, int, int>({{2, "periodic", 1025, 3},
                                                    {2, "walled", 70, 2000},
                                                    {2, "open", 1300, 1100},
                                                    {3, "periodic", 1500, 1030},
                                                    {3, "walled", 2047, 5},
                                                    {3, "open", 1100, 40}}));
    Scenario scenario = searching(dimensions, boundary, count, others);
    std::mt19937 luck(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp)
    const auto between = [&](float low, float high) {
        return low * std::pow(high / low, exact::sh_uniform_from(static_cast<std::uint32_t>(luck())));
    };
    for (std::uint32_t trial = 0; trial < 25; ++trial) {
        const float size = between(0.1F, 1000);
        const float radius = size * between(0.002F, 1.5F);
        scenario.params = {scenario.params[0], size, radius, radius * between(0.3F, 3),
                           trial % 5 == 4 ? -radius * between(1, 1e5F) : 0};
        INFO(dimensions << "D " << boundary << ", size " << size << ", radius " << radius << ", trial " << trial);
        const Episode episode(cpu(), scenario, {}, trial);
        int wrong = 0;
        int with_neighbours = 0;
        for (int agent = 0; agent < count; ++agent) {
            wrong += episode.at(1, "searched", agent) != episode.at(1, "scanned", agent) ? 1 : 0;
            with_neighbours += episode.at(1, "scanned", agent) != 0 ? 1 : 0;
        }
        CHECK(wrong == 0);
        CHECK(with_neighbours > 0);
        if (trial > 2 || std::min(count, others) <= 1024) continue;  // the two cases that sort both species
        for (const auto& [label, device] : all_devices()) {
            INFO(label);
            const bool same = Episode(*device, scenario, {}, trial).trajectory() == episode.trajectory();
            CHECK(same);
        }
    }
}

}  // namespace shoal::test
