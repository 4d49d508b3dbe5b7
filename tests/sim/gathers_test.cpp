// The ways in which a gather is made faster. The scalar build takes every pair plainly, and is their reference.

#include <cmath>

#include "core/environment.hpp"
#include "sim/assembly/kernel_source.hpp"
#include "study/devices.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/support.hpp"

namespace shoal::test {
namespace {

// Half of the agents stand on a lattice, so that many distances tie and some lie on the seams.
constexpr const char* gathering_rules = R"(
auto spot(const World* world, Random* rng) {{
    const bool snaps = random_uniform(rng) < 0.5;
    auto at = space_size(world);
    {}
    return at;
}}
void place_a_act(A* me, const World* world, Random* rng) {{
    me->position = spot(world, rng);
    me->mark = random_uniform(rng);
    me->alive = random_uniform(rng) < 0.6;
}}
void place_b_act(B* me, const World* world, Random* rng) {{ me->position = spot(world, rng); }}

void near_begin(NearSeen* seen) {{ seen->least = INFINITY; }}
void near_see(NearSeen* seen, const A* other, vec{} offset) {{
    seen->sum += offset.x + offset.y;
    if (length(offset) < 0.7 / 8) seen->sum += 1;
    if (other->mark > 0.2 && dot(offset, offset) < seen->least) {{
        seen->least = dot(offset, offset);
        seen->id = other->id;
        seen->mark = other->mark + offset.y;
    }}
}}
void near_act(A* me, const NearSeen* seen) {{ me->near = vec3(seen->sum, seen->id, seen->mark); }}

bool costly_when(const A* me) {{ return me->id % 7 != 3; }}
void costly_see(CostlySeen* seen, const A* other, vec{} offset, const World* world) {{
    seen->count += 1;
    if (abs(offset.x) > world->radius) return;
    seen->chain = 0.5 * seen->chain + sin(offset.y) * exp(other->mark) + atan2(offset.y, offset.x);
    if (other->mark < 0.1) return;
    seen->order = seen->order * 31 + other->id;
}}
void costly_act(A* me, const CostlySeen* seen) {{
    me->costly = vec3(seen->count, seen->chain, seen->order & 0xffff);
    me->position += 0.01 * sin(seen->chain);
}}

bool few_when(const B* me, const World* world) {{ return (me->id + world->step) % 3 != 2; }}
void few_begin(FewSeen* seen, Random* rng) {{ seen->bar = random_uniform(rng); }}
void few_see_a(FewSeen* seen, const A* other, vec{} offset) {{
    if (other->mark > seen->bar) seen->chain = 0.5 * seen->chain + length(offset);
}}
void few_see_b(FewSeen* seen, const B* other) {{ seen->last = seen->chain + other->position.x; }}
void few_act(B* me, const FewSeen* seen) {{ me->few = vec2(seen->chain, seen->last); }}
)";

Scenario gathering(int dimensions, const std::string& boundary, int count) {
    std::string draws;
    for (const char axis : std::string("xyz").substr(0, static_cast<std::size_t>(dimensions))) {
        draws += fmt::format("at.{} *= snaps ? random_int(rng, 8) / 8.0 : random_uniform(rng); ", axis);
    }
    return scenario_from(fmt::format(R"(
space: {{dimensions: {}, boundary: {}, size: 0.7}}
params: {{steps: 2, radius: 0.1}}
species:
  a: {{count: {}, mortal: true, state: {{mark: float, near: vec3, costly: vec3}}}}
  b: {{count: 3, state: {{few: vec2}}}}
setup: [{{phase: place_a, species: a}}, {{phase: place_b, species: b}}]
step:
  - {{phase: near, species: a, sees: {{a: radius}}, seen: {{sum: float, least: float, id: int, mark: float}}}}
  - {{phase: costly, species: a, sees: {{a: all}}, seen: {{count: float, chain: float, order: int}}}}
  - {{phase: few, species: b, sees: {{a: radius, b: all}}, seen: [bar, chain, last]}}
objectives: {{fitness: maximise}})",
                                     dimensions, boundary, count),
                         fmt::format(fmt::runtime(gathering_rules), draws, dimensions, dimensions, dimensions));
}

void check_gathers(Device& device, Scenario scenario, const std::vector<float>& radii) {
    for (const float radius : radii) {
        INFO("radius " << radius);
        scenario.params[1] = radius;
        const bool same = Episode(device, scenario).trajectory() == Episode(scalar_cpu(), scenario).trajectory();
        CHECK(same);
    }
}

}  // namespace

TEST_CASE("gathers in passes, in terms and in the folded view give the bits of plain ones") {
    const auto [dimensions, boundary, count] =
        GENERATE(table<int, std::string, int>({{2, "periodic", 131}, {3, "periodic", 64}, {2, "walled", 45}}));
    const Scenario scenario = gathering(dimensions, boundary, count);
    for (const DeviceLimits& limits : {DeviceLimits{1, 1024, 32, 49'152, true}, DeviceLimits{16, 1, 1, 1 << 18}}) {
        const std::string source = kernel_source(scenario, Layout(scenario, limits));
        for (const char* call :
             {"Near_gather_A_sought(const", "Costly_gather_A_sifted(const", "Few_gather_A_take_in("}) {
            CHECK(source.find(call) != std::string::npos);
        }
        CHECK((source.find("sh_fold_As(whole_team)") != std::string::npos) == (boundary == "periodic"));
    }
    for (const auto& [label, device] : all_devices()) {
        INFO(label << ", " << dimensions << "D " << boundary);
        // Up to a quarter of the size and past it, and so far that sifting does not pay.
        check_gathers(*device, scenario, {0.03F, 0.175F, 0.1751F, 1});
    }
}

TEST_CASE("those gathers run briefly for a race or memory checker", "[.races]") {
    const ChosenDevice chosen = named_devices(environment("SHOAL_TEST_DEVICE", "opencl"), 0).devices.front();
    check_gathers(*chosen.device, gathering(2, "periodic", 67), {0.1F, 1});
}

TEST_CASE("a length that is compared without its root gives the same answer at the very edge") {
    // Each agent's bound is its distance to the next, give or take a few steps, at scales down to denormal squares.
    const Scenario scenario = scenario_from(R"(
space: {boundary: open}
params: {steps: 1}
species: {a: {count: 512, state: {nearer: int}}}
setup: [{phase: place, species: a}]
step: [{phase: p, species: a, sees: {a: all}, seen: {bound: float, nearer: int}}]
objectives: {fitness: maximise})",
                                            R"(
void place_act(A* me, Random* rng) { me->position = random_in_disc(rng) * exp(me->id / 16 * -3.0 + 44); }
void p_begin(PSeen* seen, const A* me) {
    seen->bound = distance(a_at(me->id ^ 1).position, me->position) * (1 + (me->id % 3 - 1) * 1.2e-7);
    if (me->id % 50 < 4) seen->bound = me->id % 2 == 0 ? 1 - me->id % 4 : sqrt(1 - me->id % 4) / 0.0;
}
void p_see(PSeen* seen, vec2 offset) {
    if (length(offset) < seen->bound) seen->nearer += 1;
    if (length(offset) >= seen->bound) seen->nearer += 1000;
}
void p_act(A* me, const PSeen* seen) { me->nearer = seen->nearer; })");
    const std::string source = kernel_source(scenario, Layout(scenario, cpu().limits()));
    const std::size_t scan = source.find("void sh_phase_P_gather_A_one(");
    CHECK(source.find("sh_at_most(", scan) < source.find("sh_less(", source.find("sh_sqrt(", scan)));
    const bool same = Episode(cpu(), scenario).trajectory() == Episode(scalar_cpu(), scenario).trajectory();
    CHECK(same);
}

TEST_CASE("an offset in periodic space is the true one, rounded once") {
    const Scenario scenario = scenario_from(R"(
space: {boundary: periodic, size: 0.7}
params: {steps: 1}
species: {a: {count: 500, state: {to: vec2, offset: vec2}}}
step: [{phase: p, species: a}]
objectives: {fitness: maximise})",
                                            R"(
void p_act(A* me, const World* world, Random* rng) {
    me->position = vec2(random_uniform(rng), random_uniform(rng)) * 0.69;
    me->to = vec2(random_uniform(rng), random_uniform(rng)) * 0.69;
    me->offset = offset_between(me->position, me->to, world);
})");
    const Episode episode(cpu(), scenario);
    for (int agent = 0; agent < 500; ++agent) {
        const double exact = std::remainder(episode.at(1, "to_x", agent) - episode.at(1, "x", agent), double{0.7F});
        CHECK(episode.at(1, "offset_x", agent) == static_cast<float>(exact));
    }
}

TEST_CASE("some hundreds of agents are searched by cell only if their reach is short") {
    const auto by_cell = [](const std::string& params) {
        const Experiment experiment = experiment_from("{model: vicsek, params: {" + params + "}}");
        const Scenario& scenario = experiment.settings[0].scenario;
        return scenario.searches_by_cell(std::get<AgentPhase>(scenario.model->step[0].work).sees[0]);
    };
    CHECK(by_cell("agents: 257, size: 10"));
    CHECK(!by_cell("agents: 256, size: 10"));
    CHECK(!by_cell("agents: 1024, size: 9"));
    CHECK(by_cell("agents: 1025, size: 2"));
}

}  // namespace shoal::test
