// Random programs go through Shoal's rule compiler and, as they stand, through the system's C++ compiler.

#include <random>

#include "backends/openmp/compiler.hpp"
#include "core/environment.hpp"
#include "core/library.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/support.hpp"

namespace shoal::test {
namespace {

/// Writes functions `uint fN(uint a, uint* b)` with nested branches, loops, jumps, arrays and calls.
class Writer {
public:
    explicit Writer(std::uint32_t seed) : luck_(seed) {}

    std::string function(std::uint32_t number) {
        number_ = number;
        const std::string body = block(3, false);
        return fmt::format(
            "uint f{}(uint a, uint* b) {{ uint c = 5u; uint v[4] = {{a, 1u}};\n{}\nreturn a ^ c ^ v[0] ^ v[3]; }}\n",
            number, body);
    }

private:
    std::uint32_t pick(std::uint32_t count) { return static_cast<std::uint32_t>(luck_() % count); }

    std::string place() {
        const std::uint32_t choice = pick(6);
        if (choice == 0) return fmt::format("v[{}]", pick(4));
        if (choice == 1) return pick(2) == 0 ? "v[a & 3u]" : "v[c % 4u]";
        return std::array{"a", "c", "(*b)"}.at(pick(3));
    }

    std::string value(int depth) {
        if (depth == 0) return pick(4) == 0 ? fmt::format("{}u", pick(100)) : place();
        const std::string left = value(depth - 1);
        const std::string right = value(depth - 1);
        switch (pick(8)) {
            case 0: return fmt::format("({} ? {} : {})", condition(depth - 1), left, right);
            case 1: return fmt::format("({} >> ({} & 7u))", left, right);
            case 2: return fmt::format("({} / ({} | 1u))", left, right);
            case 3: return fmt::format("(uint)(((int){} >> 2) % ((int)({} & 15u) * 2 - 7))", left, right);
            case 4: return fmt::format("(uint)((float)({} & 255u) * 0.37f + (float)({} > 9u))", left, right);
            default: return fmt::format("({} {} {})", left, "+-*^"[pick(4)], right);
        }
    }

    std::string condition(int depth) {
        const std::string left = value(depth);
        const std::uint32_t choice = pick(depth == 0 ? 3 : 5);
        if (choice == 0) return fmt::format("({} & {}u)", left, 1 + pick(7));
        if (choice == 1) return fmt::format("({} <= {})", left, value(0));
        if (choice == 2) return fmt::format("!((int){} > 20)", left);
        const std::string first = condition(depth - 1);
        return fmt::format("({} {} {})", first, choice == 3 ? "&&" : "||", condition(depth - 1));
    }

    std::string statement(int depth, bool in_loop) {
        const std::string test = condition(1);
        const std::uint32_t choice = pick(depth == 0 ? 5 : 10);
        if (choice == 0 && in_loop) return fmt::format("if ({}) {};", test, pick(2) == 0 ? "break" : "continue");
        if (choice == 1 && pick(3) == 0) return fmt::format("if ({} && (a & 8u)) return {};", test, value(1));
        if (choice == 2 && number_ % 3 != 0 && depth > 1) return fmt::format("a = f{}(*b, &c);", number_ / 3 * 3);
        if (choice < 5) {
            const std::string target = place();
            return fmt::format("{} {}= {};", target, "+^ "[pick(3)], value(2));
        }
        const std::string inner = block(depth - 1, in_loop || choice >= 7);
        if (choice == 5) return fmt::format("if ({}) {{ {} }}", test, inner);
        if (choice == 6) return fmt::format("if ({}) {{ {} }} else {{ {} }}", test, inner, block(depth - 1, in_loop));
        if (choice == 7) return fmt::format("for (uint i = 0u; i < 2u; ++i) {{ c += v[i]; {} }}", inner);
        if (choice == 8) return fmt::format("for (uint i = a & 3u; i < 4u; i++) {{ {} c += i; }}", inner);
        return fmt::format("{{ int n = 3; while (n-- > 0 && {}) {{ {} }} a += (uint)n; }}", test, inner);
    }

    std::string block(int depth, bool in_loop) {
        std::string text;
        for (std::uint32_t n = 2 + pick(2); n > 0; --n) text += statement(depth, in_loop) + "\n";
        return text;
    }

    std::mt19937 luck_;
    std::uint32_t number_ = 0;
};

}  // namespace

TEST_CASE("random programs compute in rules what they compute in C++") {
    constexpr int agents = 100;
    const auto first_seed = static_cast<std::uint32_t>(std::stoul(environment("SHOAL_TEST_SEED", "0")));
    const std::uint32_t seed = first_seed + GENERATE(0U, 1U, 2U);
    Writer writer(seed);
    std::string functions;
    for (std::uint32_t number = 0; number < 3; ++number) functions += writer.function(number);
    functions +=
        "uint all(uint id) { uint b = id * 7u; uint x = f1(id * 2654435761u, &b); x += f2(id, &b); x ^= f0(x, &b); "
        "return x + b; }\n";
    INFO(functions);

    const Scratch scratch;
    const Library native(scratch.write(
        "native.so", CpuCompiler("c++", "").compile("typedef unsigned uint; extern \"C\" {" + functions + "}")));
    const Scenario scenario = scenario_from(R"(
space: {boundary: open}
params: {steps: 1}
species: {a: {count: 100, state: {result: int}}}
step: [{phase: p, species: a}]
objectives: {fitness: maximise})",
                                            functions + "void p_act(A* me) { me->result = all(me->id); }");
    for (const auto& [label, device] : all_devices()) {
        INFO(label);
        const Episode episode(*device, scenario);
        for (int id = 0; id < agents; ++id)
            REQUIRE(episode.at(1, "result", id) == native.function<int(int)>("all")(id));
    }
}

}  // namespace shoal::test
