#include "sim/agent_table.hpp"
#include "sim/genome_file.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/support.hpp"

namespace shoal::test {
namespace {

/// The state of two birds once a start file is applied.
std::string started(const std::string& csv) {
    const Experiment experiment = experiment_from("{model: flock, params: {agents: 2}}");
    const Scenario& scenario = experiment.settings[0].scenario;
    const Start start(csv, "start.csv", *scenario.model);
    start.check(scenario);
    const Layout layout(scenario, {});
    std::vector<float> store(static_cast<std::size_t>(layout.store_words));
    start.apply(layout, store);
    return trajectory_rows(*scenario.model, layout, 0, store);
}

}  // namespace

TEST_CASE("a start file means the same however it was saved") {
    const std::string csv = GENERATE(
        "step,species,agent,x,y,heading_x,heading_y\n0,bird,0,0.25,0.5,1,0\n0,bird,1,0.75,0.125,0,-1\n",
        "\xEF\xBB\xBFHeading_Y;Y;X;Agent;heading_x\r\n\r\n-1;0,125;0,75;1;0\r\n;;;;\r\n0;0,5;0,25;0;1\r\n",
        "x\ty\theading_x\theading_y\r2.5e-1\t.5\t+1\t0\r0.75\t0.125\t0\t-1",
        "\"\",\"species\",\"x\",\"y\",\"heading_x\",\"heading_y\"\n\"1\",\"Bird\", 0.25, 0.5, 1, "
        "0,\n\"2\",\"BIRD\",0.75,0.125,0,-1,\n",
        "step,species,agent,x,y,heading_x,heading_y,Remarks\n0,bird,0,0.25,0.5,1,0,a\n0,bird,1,0.75,0.125,0,-1\n",
        "step,agent,x,y,heading_x,heading_y\n8,0,0,0,0,0\n7,0,0.25,0.5,1,0\n7,1,0.75,0.125,0,-1\n8,1,0,0,0,0\n");
    CHECK(started(csv) == "0,bird,0,0.25,0.5,1,0\n0,bird,1,0.75,0.125,0,-1\n");
}

TEST_CASE("a start file that cannot be meant is refused with its line and cause") {
    const auto [csv, message] = GENERATE(table<std::string, std::string>({
        {"x,y,headng_x\n",
         "start.csv:1: unknown column 'headng_x'; the first row names the columns, and did you mean 'heading_x'?"},
        {"x,heading_x\n", "the column 'y' is missing"},
        {"x,y\n0,5,0,25\n", "start.csv:2: 4 cells under 2 columns; if decimals have commas"},
        {"x,y\n0.5,0.5\n0.5\n", "start.csv:3: y: expected a number"},
        {"x,y\n0.5,0.5\n", "it has 1 of bird, and the experiment has 2"},
        {"agent,x,y\n1,0,0\n2,0,0\n", "start.csv:3: agent: 2 is out of range; they are numbered from 0 to 1"},
        {"agent,x,y\n1,0,0\n1,0,0\n", "start.csv:3: bird 1 is given twice"},
        {"x,y\n0,0\n0,1.5\n", "start.csv:3: y: 1.5 is outside the space"},
        {"species,x,y\nfish,0,0\n", "unknown species 'fish'"},
        {"x,y\n\"0,0\n", "never closed"},
        {"\n", "the file is empty"},
    }));
    CHECK_THAT(refusal([&csv = csv] { started(csv); }), has(message));
}

TEST_CASE("a genome file means the same however it was saved") {
    const std::string text =
        GENERATE(R"({"run": "r", "genes": [0.1, -2, 3e-3]})", "\xEF\xBB\xBF[0.1,\r\n-2, 0.003]\r\n",
                 "0.1\r\n-2\r\n\r\n3E-3\r\n", "0.1,-2,0.003", "0.1, -2,\n0.003,", "0.1;-2;0.003\n", "0.1\t-2\t0.003\t");
    CHECK(parse_genome(text, "g") == std::vector{0.1F, -2.0F, 0.003F});
}

TEST_CASE("a genome file that cannot be meant is refused") {
    const auto refused = [](const std::string& text) { return refusal([&] { parse_genome(text, "g"); }); };
    CHECK_THAT(refused("1\n0,5\n"), has("g:2: gene: '0,5' has a comma"));
    CHECK_THAT(refused("0,5;0,25"), has("has a comma"));
    CHECK_THAT(refused("1 nan"), has("expected a number"));
    CHECK_THAT(refused("[1, \"a\"]"), has("a list of numbers"));
    CHECK_THAT(refused("{\"genes\": [1,"), has("malformed JSON"));
    CHECK_THAT(refused(std::string(100'000, '[')), has("more than 1000 lists"));
}

}  // namespace shoal::test
