#include "tests/support/catch.hpp"
#include "tests/support/support.hpp"

namespace shoal::test {
namespace {

/// Robots look at items, which part from each other at set-up, and drift if `step` says so.
Scenario robots_and_items(int robots, int items, const std::string& step) {
    return scenario_from(fmt::format(R"(
space: {{boundary: walled, size: 1}}
params: {{steps: 3}}
species:
  robot: {{count: {}}}
  item: {{count: {}}}
setup:
  - {{phase: place, species: robot}}
  - {{phase: drop, species: item}}
  - {{phase: part, species: item, sees: {{item: 0.1}}, seen: {{push: vec2}}}}
step:
  - {{phase: seek, species: robot, sees: {{item: 0.2}}, seen: {{pull: vec2}}}}
  {}
objectives: {{fitness: maximise}})",
                                     robots, items, step),
                         std::string(R"(
void place_act(Robot* me, Random* rng) { me->position = vec2(random_uniform(rng), random_uniform(rng)); }
void drop_act(Item* me, Random* rng) { me->position = vec2(random_uniform(rng), random_uniform(rng)); }
void part_see(PartSeen* seen, vec2 offset) { seen->push -= offset; }
void part_act(Item* me, const PartSeen* seen) { me->position += 0.1 * seen->push; }
void seek_see(SeekSeen* seen, vec2 offset) { seen->pull += offset; }
void seek_act(Robot* me, const SeekSeen* seen) { me->position += 0.01 * seen->pull; }
)") + (step.empty() ? "" : "void drift_act(Item* me) { me->position.x += 0.01; }"));
}

const std::string drifting = "- {phase: drift, species: item}";

}  // namespace

TEST_CASE("a GPU's team suits the species that has most of a step's work") {
    const auto team = [](const Scenario& scenario) { return Layout(scenario, {1, 1024, 32, 49'152, true}).team; };
    CHECK(team(robots_and_items(8, 192, "")) == 8);
    CHECK(team(robots_and_items(32, 192, drifting)) == 32);
    CHECK(team(robots_and_items(8, 192, drifting)) == 32);
    CHECK(team(robots_and_items(160, 192, drifting)) == 192);
    CHECK(team(robots_and_items(1, 4096, "")) == 64);  // so that set-up does not overload one thread
}

TEST_CASE("a team that takes turns at a larger species gives the same bits") {
    const Scenario scenario = robots_and_items(20, 200, drifting);
    const std::string plain = Episode(scalar_cpu(), scenario).trajectory();
    for (const auto& [label, device] : all_devices()) {
        if (device->limits().max_threads == 1) continue;
        INFO(label);
        CHECK(Layout(scenario, device->limits()).team == 20);
        const bool same = Episode(*device, scenario).trajectory() == plain;
        CHECK(same);
    }
}

}  // namespace shoal::test
