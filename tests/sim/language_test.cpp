#include <cmath>
#include <numbers>

#include "backends/openmp/openmp.hpp"
#include "core/hash.hpp"
#include "core/text.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/support.hpp"

namespace shoal::test {
namespace {

constexpr double pi = std::numbers::pi;

// `zero` and `one` come from memory, so that what is made from them is worked out on the device.
constexpr const char* usual_description = R"(
space: {boundary: periodic, size: [4, 2]}
params: {steps: 2, zero: 0, one: {type: int, default: 1}}
species:
  a: {count: 3, state: {v: "float[100]"}}
  cell: {grid: [4, 2], state: {total: float, winner: int}, receives: {total: sum, winner: lowest}}
step: [{phase: p, species: a}]
objectives: {fitness: maximise})";

std::string act(const std::string& body) {
    return "void p_act(A* me, const World* world, Random* rng) {\n" + body + "\n}";
}

using Cases = std::vector<std::pair<std::string, double>>;

void check_expressions(const std::string& before, const Cases& cases, double margin) {
    std::string body = "const float z = world->zero; const int one = world->one;\n" + before;
    for (std::size_t n = 0; n < cases.size(); ++n) body += fmt::format("me->v[{}] = {};\n", n, cases[n].first);
    const Scenario scenario = scenario_from(usual_description, act(body));
    const std::string reference = Episode(cpu(), scenario).trajectory();
    for (const auto& [label, device] : all_devices()) {
        const Episode episode(*device, scenario);
        for (std::size_t n = 0; n < cases.size(); ++n) {
            INFO(label << ": " << cases[n].first);
            CHECK_THAT(episode.at(1, fmt::format("v_{}", n), 0), near(cases[n].second, margin));
        }
        CHECK(episode.trajectory() == reference);
    }
}

}  // namespace

TEST_CASE("what C leaves to the machine has one meaning in rules") {
    check_expressions("float unset; int n = one;",
                      {{"unset", 0},
                       {"(int)(z + 1e20)", 2147483520},
                       {"(int)(z - 1e20)", -2147483648.0},
                       {"(int)(z / z)", 0},
                       {"int(z - 1.9)", -1},
                       {"(one + 2147483647) / -one", -2147483648.0},
                       {"-7 * one % 3", -1},
                       {"one << 33", 2},
                       {"-8 * one >> 1", -4},
                       {"0xffffffffu * one", 4294967296.0},
                       {"n++ * 10 + n++", 12},
                       {"(z + 0.1) * 3 == 0.1f * 3.0f", 1},
                       {"1 / min(z, -z) > 0", 1},
                       {"isnan(max(z / z, 1)) + 2 * isnan(max(1, z / z))", 1},
                       {"z / z != z / z", 1},
                       {"(z + 1e-30) * 1e-10 > 0", 1}},
                      0);
}

TEST_CASE("the library computes what its names say") {
    check_expressions(
        R"(
const vec2 east = vec2(1, z); const vec3 up = vec3(z, 0, 1);
vec2 wheels = vec2(z); float angle = z; drive_wheels(&wheels, &angle, 1, 3, 2);
float squares[3]; int ids[3]; nearest_begin(squares, ids);
const float offered[5] = {5, 2, 9, 2, 1};
for (int n = 0; n < 5; ++n) nearest_see(squares, ids, offered[n] + z, n);
float retina[4], eye[4]; retina_begin(retina, PI + z); retina_inputs(eye, retina_bit(vec2(1, 0.5), retina));
float mean = 7; for (int n = -1; n <= 3; ++n) average(&mean, n * one, n);
float count = z, nearest = INFINITY; crowd_see(&count, &nearest, east * 3, 2); crowd_see(&count, &nearest, east, 2);
)",
        {{"sin(z + 1)", std::sin(1.0)},
         {"cos(z + 100)", std::cos(100.0)},
         {"tan(z + 1)", std::tan(1.0)},
         {"exp(z - 2)", std::exp(-2.0)},
         {"log(z + 3)", std::log(3.0)},
         {"tanh(z + 0.7)", std::tanh(0.7)},
         {"atan2(z - 1, -2)", std::atan2(-1.0, -2.0)},
         {"asin(z + 0.5)", pi / 6},
         {"acos(z - 1.0000001)", pi},
         {"pow(z + 2, 0.5)", std::sqrt(2.0)},
         {"pow(z - 1.5, 3)", -3.375},
         {"pow(z, 0) + pow(z, 2)", 1},
         {"ceil(z + 1.2) + 10 * round(z - 2.5)", -28},
         {"trunc(z - 1.7)", -1},
         {"mod(z - 1, 3) + fract(z + 1.25)", 2.25},
         {"sign(z - 3) + abs(-one)", 0},
         {"clamp(5 * one, 0, 2) + mix(1, 3, z + 0.25)", 3.5},
         {"wrap_angle(z + 4)", 4 - 2 * pi},
         {"degrees(radians(z + 3))", 3},
         {"distance(up, vec3(0, 3, 5))", 5},
         {"length(normalize(east * z))", 0},
         {"cross(vec3(1, 0, 0), up).y", -1},
         {"rotate(east, PI / 2).y", 1},
         {"to_local(vec2(0, 2), east).y", 2},
         {"length(clamp_length(east * 9, 1, 2))", 2},
         {"accelerate(east, vec2(0, 9), 1, 0, 5).y", 1},
         {"angle_of(turn_towards(east, vec2(0, -1), 0.25))", -0.25},
         {"angle_of(turn_towards(east, direction(0.1), 0.25))", 0.1},
         {"turn_towards(up, -up, 0.5).z", std::cos(0.5)},
         {"tilt(up, 0.5, rng).z", std::cos(0.5)},
         {"length(random_direction3(rng))", 1},
         {"wheels.y + angle", 2 * std::sin(0.5) + 1},
         {"contact_push(east * 3, 4).x", -0.5},
         {"in_view(east, vec2(1, 0.9), view_limit(PI / 2)) + 2 * in_view(east, vec2(1, 1.1), view_limit(PI / 2))", 1},
         {"in_view(east, -east, view_limit(2 * PI))", 1},
         {"eye[2] - eye[0] - eye[1] - eye[3]", 1},
         {"retina_bit(vec2(z, 1), retina)", 0},
         {"ray_to_disc(east, vec2(10, 3), 5)", 6},
         {"ray_to_disc(east, vec2(-10, 0), 5) == INFINITY", 1},
         {"ray_to_walls(vec2(1, 1), direction(z - PI / 6), vec2(9, 9))", 2},
         {"ids[0] * 100 + ids[1] * 10 + ids[2]", 413},
         {"mean", 2},
         {"count + nearest", 2},
         {"polarisation(east * 3, 4)", 0.75},
         {"milling(spin(east * 5, vec2(0, -1)), 2)", 0.5},
         {"offset_between(east * 0.5, vec2(3.5, 1.5), world).x", -1},
         {"confine(vec2(z - 0.5, 5), world).x", 3.5},
         {"cell_id(vec2(z + 2.5, 1.5), world)", 6},
         {"cell_beside(one - 1, -1, -1)", 7},
         {"cell_at(6 * one).position.x", 2.5}},
        2e-6);
}

TEST_CASE("a phase reads the state as it began, and what it sends arrives at its end") {
    const Scenario scenario = scenario_from(usual_description, act(R"(
me->v[0] = me->id + 1 + a_at((me->id + 1) % 3).v[0];
me->v[1] = cell_at(5).total;
cell_add_total(5, 0.25 * me->id);
if (world->step == 0 && me->id > 0) cell_claim_winner(2, 10 - me->id);)"));
    for (const auto& [label, device] : all_devices()) {
        INFO(label);
        const Episode episode(*device, scenario);
        CHECK(episode.at(1, "v_0", 2) == 3);
        CHECK(episode.at(2, "v_0", 2) == 4);
        CHECK(episode.at(1, "v_1", 2) == 0);
        CHECK(episode.at(2, "v_1", 2) == 0.75);
        CHECK(episode.at(2, "total", 5, 1) == 1.5);
        CHECK(episode.at(1, "winner", 2, 1) == 8);
        CHECK(episode.at(2, "winner", 2, 1) == -1);
    }
}

TEST_CASE("a draw in rules is Threefry of the episode, step, phase, agent and draw number") {
    const Scenario scenario =
        scenario_from(usual_description, act("for (int n = 0; n < 5 + me->id; ++n) me->v[0] = random_uniform(rng);"));
    const exact::sh_words block = exact::sh_threefry({1, hash_word("p"), 2, ((2U << 28U) + 6) >> 2U}, {9, 3, 0, 0});
    CHECK(Episode(cpu(), scenario, {}, 9).at(2, "v_0", 2) == exact::sh_uniform_from(block.c));
}

TEST_CASE("a mistake in rules is refused with its line, before any compiler or device is needed") {
    const auto [rules, message] = GENERATE(table<std::string, std::string>({
        {act("me->w = 1;"), "m/rules.h:2: A has no field 'w'"},
        {act("float speed = 1;\nme->v[0] = sped;"), "m/rules.h:3: unknown name 'sped'; did you mean 'speed'?"},
        {act("me->v[0] = sinf(1);"),
         "m/rules.h:2: 'sinf' is neither in the library nor defined above; did you mean 'sin'?"},
        {act("double x = 1;"), "m/rules.h:2: rules have no 'double'; use float"},
        {act("float x = 1\nx = 2;"), "m/rules.h:2: expected ';'"},
        {act("int n = 1.5;"), "m/rules.h:2: a float does not become int by itself"},
        {act("me->position = 1;"), "expected vec2, got int"},
        {act("me.v[0] = 1;"), "this is a pointer to A; write ->v"},
        {act("world->zero = 1;"), "'zero' is read-only here"},
        {act("me->id = 1;"), "'id' is read-only here"},
        {act("me->v[100] = 1;"), "the index 100 is outside float[100]"},
        {act("\nme->v[0] = length(3);"), "m/rules.h:3: dot cannot take (int, int)"},
        {act("p_act(me, world, rng);"), "'p_act' is neither in the library nor defined above"},
        {act("me->v[0] = sh_read(0);"), "expected a name"},
        {act("int n = 010;"), "octal"},
        {act("printf(\"x\");"), "rules cannot contain '\"'"},
        {"#include <math.h>\n" + act(""), "m/rules.h:1: the only directive"},
        {"float total = 0;\n" + act(""), "m/rules.h:1: outside a function there are only constants"},
        {"float unused(float x) {\nif (x > 0) return 1; }\n" + act(""),
         "m/rules.h:1: unused can reach its end without returning"},
        {"void p_act(A* self) {}", "p_act cannot take 'A* self'; it may take any of these: void p_act(A* me,"},
        {"void p_see(PSeen* seen) {}\n" + act(""), "p_see would never be called"},
        {"", "m/model.yaml:7: the phase 'p' needs this function"},
        {act("me->v[0] = " + std::string(5000, '(') + "1" + std::string(5000, ')') + ";"), "nested too deeply"},
    }));
    CHECK_THAT(refusal([&rules = rules] { read_model({"m", usual_description, rules}); }), has(message));
}

TEST_CASE("a mistake in model.yaml is refused with its line") {
    const auto [from, to, message] = GENERATE(table<std::string, std::string, std::string>({
        {"count: 3", "cuont: 3", "m/model.yaml:5: a: unknown key 'cuont'; did you mean 'count'?"},
        {"count: 3", "count: zero", "the parameter 'zero' needs 'type: int'"},
        {"float[100]", "flaot", "m/model.yaml:5: v: unknown type 'flaot'; did you mean 'float'?"},
        {"{v:", "{\"v; int w\":", "is not a name"},
        {"{v:", "{x:", "the name 'x' is already in use"},
        {"species: a}", "species: b}", "m/model.yaml:7: there is no species 'b'"},
        {"winner: int", "winner: float", "must be a state field of type int"},
        {"periodic, size: [4, 2]", "open", "a grid covers a periodic or walled space"},
        {"steps: 2, ", "", "there is no parameter 'steps'"},
    }));
    CHECK_THAT(refusal([&, &from = from, &to = to] {
                   read_model({"m", replace_all(usual_description, from, to), act("")});
               }),
               has(message));
}

TEST_CASE("a model's own function may hide one of the library's") {
    const Scenario scenario =
        scenario_from(usual_description, "float dot(vec2 a, vec2 b) { return 7; }\n" +
                                             act("me->v[0] = dot(vec2(1), vec2(1)) + length(vec2(3, 4));"));
    CHECK(Episode(cpu(), scenario).at(1, "v_0", 0) == 12);
}

TEST_CASE("a fault while rules run stops the work with its line, on every device") {
    const Scenario faulty = scenario_from(usual_description, act(R"(const int kind = (int)world->zero;
if (kind == 1) me->v[98 + me->id] = 1;
if (kind == 2) me->v[0] = a_at(me->id - 1).v[1];
if (kind == 3) me->v[0] = 5 / me->id;
while (kind == 4) me->v[0] += 1;
require(kind != 5 || world->step == 0);)"));
    const std::array<std::string, 5> messages = {
        "rules.h:3: an index or an id is out of range", "rules.h:4: an index or an id",
        "rules.h:5: an integer is divided by zero", "rules.h:6: this loop is still going",
        "rules.h:7: a requirement does not hold, in an episode of seed 0:\n    require(kind"};
    for (const auto& [label, device] : all_devices()) {
        INFO(label);
        Scenario scenario = faulty;
        Evaluator evaluator(*device, {});
        const Program program(*device, scenario);
        const World world{&scenario, {}};
        CHECK(refusal([&] { evaluator.evaluate(program, {&world, 1}); }) == "(accepted)");
        for (std::size_t n = 0; n < messages.size(); ++n) {
            scenario.params[1] = static_cast<float>(n + 1);
            CHECK_THAT(refusal([&] { evaluator.evaluate(program, {&world, 1}); }), has(messages.at(n)));
        }
    }
}

TEST_CASE("a start that cannot be satisfied is refused") {
    const Experiment experiment = experiment_from("{model: aggregation, params: {agents: 500, start_size: 30}}");
    const Scenario& scenario = experiment.settings[0].scenario;
    CHECK_THAT(refusal([&] { Episode(cpu(), scenario, sample_genomes(scenario, 0)); }), has("start_size is too small"));
}

TEST_CASE("inspection finds the step, phase, agent and field of the first NaN") {
    const Discovery scalar = discover_openmp({1, "", "", true});
    const auto inspected = [&](const std::string& body) {
        return inspect(scenario_from(usual_description, act(body)), cpu(), *scalar.devices.at(0));
    };
    const Inspection broken = inspected("me->v[7] = sqrt(2.5 - me->id - world->step);");
    CHECK(broken.first_nan == "step 1, phase p, a 2, field v[7]");
    CHECK(broken.agrees);
    CHECK(broken.narrow_phases == std::vector<std::string>{"p (3 a)"});
    CHECK(inspected("").first_nan.empty());
}

}  // namespace shoal::test
