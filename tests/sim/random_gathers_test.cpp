// Random `see` functions, which the compiler splits into passes in ways that nobody has thought of.

#include <fmt/ranges.h>

#include "core/environment.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/impostor.hpp"
#include "tests/support/support.hpp"

namespace shoal::test {
namespace {

/// Each letter after a `@` stands for one of its line's texts. A line's first choice has none.
const std::map<char, std::vector<std::string>> grammar = {
    {'v', {"offset.x", "offset.y", "other->m", "me->m", "@d", "seen->k", "other->position.x", "(float)other->id"}},
    {'e', {"0.3", "@v", "@v", "(@e + @e)", "(@e * @e)", "sin(@e)", "atan2(@e, @e)"}},
    {'d', {"dot(offset, offset)", "dot(offset, offset)", "length(offset)", "abs(offset.y)", "offset.x"}},
    {'c',
     {"(offset.x > 0)", "(dot(offset, offset) < 0.02)", "(other->m > 0.5)", "(other->id % 3 == 0)", "(me->m < 0.7)",
      "(length(offset) >= 0.1)", "(length(offset) < 0.1125)", "(length(offset) < seen->k * 0.1)", "(seen->a > 0.1)",
      "(other->id < me->id)", "(@c && @c)", "(@c && @c)", "(@c || @c)", "(!@c)"}},
    {'k', {"", "seen->i = other->id;", "seen->c = @e; seen->i = other->id;", "seen->b += 1;"}},
    {'s',
     {"seen->a += 1;", "seen->a += @e;", "seen->b = 0.5 * seen->b + @e;", "seen->j = seen->j * 31 + other->id;",
      "seen->e = max(seen->e, @e);", "seen->f = @e * @e;", "seen->j |= 1 << other->id;", "if @c return;",
      "if @c { @b }", "if @c { @b }", "if @c { @b }", "if @c { @b } else { @b }",
      "{ const float d = @d; if (d < seen->l) { seen->l = d; @k } }",
      "{ const float d = @d; if (@c && d < seen->l) { seen->l = d; @k } }",
      "{ const float d = @d; if (d <= seen->l) { seen->l = d; @k } }"}},
    {'b', {"seen->a += 1;", "@s", "@s", "@s @s", "@s @s @s"}},
    {'r', {"r", "r", "all"}},
    {'w', {"true", "true", "me->m < 0.8"}},
    {'l', {"INFINITY", "0.03"}},
    {'B', {"periodic", "periodic", "walled"}},
    {'M', {"false", "true"}},
    {'N', {"17", "33", "50", "64", "70", "100", "131"}},
    {'n', {"1", "2", "4", "9", "20"}},
    {'R', {"0.05", "0.1125", "0.225", "0.3", "2"}}};

class Author {
public:
    explicit Author(std::uint32_t seed) : seed_(seed) {}

    std::string write(std::string_view pattern, int depth = 0) {
        constexpr int deepest = 7;
        std::string text;
        for (std::size_t at = 0; at < pattern.size(); ++at) {
            if (pattern[at] != '@') {
                text += pattern[at];
                continue;
            }
            const std::vector<std::string>& choices = grammar.at(pattern[++at]);
            const std::size_t drawn = index_from(random_words({seed_}, 0, draws_++).a, choices.size());
            text += write(choices[depth < deepest ? drawn : 0], depth + 1);
        }
        return text;
    }

private:
    std::uint32_t seed_;
    std::size_t draws_ = 0;
};

// Half of the agents stand on a lattice, so that distances tie.
constexpr const char* placing = R"(
float spot(bool snaps, Random* rng) {{ return 0.9 * (snaps ? random_int(rng, 8) / 8.0 : random_uniform(rng)); }}
void place_a_act(A* me, Random* rng) {{ {0} {1} }}
void place_b_act(B* me, Random* rng) {{ {0} }}
int digits(float x) {{ return (int)(fract(x * 64) * 16000000); }}
)";

constexpr const char* looking = R"(
bool p{0}_when(const {1}* me) {{ return @w; }}
void p{0}_begin(P{0}Seen* seen, const {1}* me) {{ seen->l = @l; seen->k = me->m * 2; }}
void p{0}_see_a(P{0}Seen* seen, const {1}* me, const A* other, vec{2} offset) {{ @s @b }}
void p{0}_see_b(P{0}Seen* seen, const {1}* me, const B* other, vec{2} offset) {{ @s }}
void p{0}_act({1}* me, const P{0}Seen* seen) {{
    me->h = me->h * 7 + seen->i + 3 * seen->j + digits(seen->a) + 5 * digits(seen->b) + 7 * digits(seen->c) +
            9 * digits(seen->e) + 11 * digits(seen->f) + 13 * digits(seen->l);
}}
)";

std::pair<std::string, std::string> random_model(std::uint32_t seed) {
    const int dimensions = seed % 3 == 2 ? 3 : 2;
    const bool is_mortal = seed % 2 == 1;
    std::string description = fmt::format(R"(
space: {{dimensions: {}, boundary: @B, size: 0.9}}
params: {{steps: 2, r: @R}}
species:
  a: {{count: @N, mortal: {}, state: {{m: float, h: int}}}}
  b: {{count: @n, mortal: @M, state: {{m: float, h: int}}}}
objectives: {{fitness: maximise}}
setup: [{{phase: place_a, species: a}}, {{phase: place_b, species: b}}]
step:
)",
                                          dimensions, is_mortal);
    const std::string place = fmt::format(
        "me->m = random_uniform(rng); const bool snaps = random_uniform(rng) < 0.5; me->position = vec{}({});",
        dimensions,
        fmt::join(std::vector<std::string>(static_cast<std::size_t>(dimensions), "spot(snaps, rng)"), ", "));
    std::string text =
        fmt::format(fmt::runtime(placing), place, is_mortal ? "me->alive = random_uniform(rng) < 0.75;" : "");
    for (int phase = 0; phase < 5; ++phase) {
        description += fmt::format(
            "  - {{phase: p{}, species: {}, sees: {{{}}}, seen: {{a: float, b: float, c: float, e: float, f: float, "
            "k: float, l: float, i: int, j: int}}}}\n",
            phase, phase < 4 ? 'a' : 'b', phase % 2 == 0 ? "a: @r, b: @r" : "b: @r, a: @r");
        text += fmt::format(fmt::runtime(looking), phase, phase < 4 ? 'A' : 'B', dimensions);
    }
    Author author(seed);
    description = author.write(description);
    return {description, author.write(text)};
}

}  // namespace

TEST_CASE("random gathers give the bits of plain ones") {
    const auto models = static_cast<std::uint32_t>(std::stoul(environment("SHOAL_RANDOM_GATHERS", "3")));
    const auto first = static_cast<std::uint32_t>(std::stoul(environment("SHOAL_FIRST_SEED", "0")));
    for (std::uint32_t seed = first; seed < first + models; ++seed) {
        const auto [description, text] = random_model(seed);
        INFO("seed " << seed << description << text);
        const Scenario scenario = scenario_from(description, text);
        const std::string plain = Episode(scalar_cpu(), scenario).trajectory();
        std::vector<Device*> devices = {&culling_cpu()};
        for (const auto& [label, device] : all_devices()) {
            if (device->info().is_gpu) devices.push_back(device.get());
        }
        for (Device* const device : devices) {
            INFO(device->info().id);
            Impostor full(*device);
            full.is_full = true;
            const bool same = Episode(full, scenario).trajectory() == plain;
            CHECK(same);
        }
    }
}

}  // namespace shoal::test
