#include "bench/plain_flock.hpp"
#include "core/hash.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/support.hpp"

namespace shoal::test {
namespace {

using Reference = plain::Flock<double>;

std::vector<Reference::Bird> birds_at(const Episode& episode, int step, int count) {
    std::vector<Reference::Bird> birds;
    for (int n = 0; n < count; ++n) {
        const auto field = [&](const char* name) { return episode.at(step, name, n); };
        birds.push_back({{field("x"), field("y")}, {field("heading_x"), field("heading_y")}});
    }
    return birds;
}

}  // namespace

TEST_CASE("the first steps of flock match a double-precision GLM reference on every device") {
    constexpr int steps = 5;
    const int agents = GENERATE(1, 2, 37, 128, 300);
    const Experiment experiment =
        experiment_from(fmt::format("{{model: flock, params: {{agents: {}, steps: {}}}}}", agents, steps));
    const std::vector<float> genes = random_genes(plain::gene_count, 1);
    std::uint32_t seed = 0;
    while (agents == 2 && Episode(cpu(), experiment.settings[0].scenario, only(genes), seed).scores[2] == 0)
        ++seed;  // until they meet
    for (const auto& [label, device] : all_devices()) {
        INFO(label << ", " << agents << " agents");
        const Episode episode(*device, experiment.settings[0].scenario, only(genes), seed);
        Reference reference(birds_at(episode, 0, agents));
        double position_error = 0;
        double heading_error = 0;
        for (int step = 1; step <= steps; ++step) {
            reference.step(genes);
            const std::vector<Reference::Bird> found = birds_at(episode, step, agents);
            for (std::size_t n = 0; n < found.size(); ++n) {
                const Reference::Vec apart = found[n].position - reference.birds()[n].position;
                position_error = std::max(position_error, glm::length(apart - glm::round(apart)));
                heading_error = std::max(heading_error, glm::length(found[n].heading - reference.birds()[n].heading));
            }
        }
        // The activation may be 1e-4 from tanh; through the weights that is about 2e-4 of turn in a step.
        CHECK(heading_error < 1e-3);
        CHECK(position_error < 2e-5);
        CHECK_THAT(episode.scores[0], near(reference.fitness(), 1e-4));
        CHECK_THAT(episode.scores[1], near(reference.polarisation(), 1e-4));
        CHECK_THAT(episode.scores[2], near(reference.neighbours(), 1e-5));
        CHECK((reference.neighbours() > 0) == (agents > 1));
    }
}

TEST_CASE("flock starts uniform, with unit headings") {
    constexpr int agents = 2000;
    const Episode episode(cpu(),
                          experiment_from("{model: flock, params: {agents: 2000, steps: 1}}").settings[0].scenario,
                          only(random_genes(plain::gene_count, 1)));
    Reference::Bird sum{};
    for (const Reference::Bird& bird : birds_at(episode, 0, agents)) {
        REQUIRE_THAT(glm::length(bird.heading), near(1, 1e-6));
        sum = {sum.position + bird.position, sum.heading + bird.heading};
    }
    CHECK(glm::length(sum.position / double{agents} - 0.5) < 0.03);
    CHECK(glm::length(sum.heading / double{agents}) < 0.07);
}

TEST_CASE("a thousand chaotic steps of flock give the same bits on every machine") {
    const Experiment experiment = experiment_from("{model: flock, params: {agents: 50, steps: 1000}}");
    for (const auto& [label, device] : all_devices()) {
        INFO(label);
        const Episode episode(*device, experiment.settings[0].scenario, only(random_genes(plain::gene_count, 1)));
        // If this changes on purpose, so must numerics_version.
        CHECK(hash_hex(episode.trajectory()) == "b9684b56f459436137b67b0896b24d82");
    }
}

TEST_CASE("an mlp of any shape computes its layers in the documented order of genes") {
    const std::string hidden = GENERATE("[]", "[11, 3]", "[70, 70]");
    const Scratch scratch;
    scratch.write("m/model.yaml", R"(
space: {boundary: open}
params: {steps: 1}
species: {a: {count: 5, state: {result: vec3}, inputs: {v: vec2}, outputs: {v: vec3}}}
step: [{phase: p, species: a, controller: true}]
objectives: {fitness: maximise})");
    scratch.write("m/rules.h", R"(
void p_sense(AInputs* in, const A* me) { in->v = vec2(0.25 * me->id, -0.5); }
void p_act(A* me, const AOutputs* out) { me->result = out->v; })");
    const Experiment experiment = experiment_from("model: " + scratch / "m", {"controllers.a.hidden=" + hidden});
    const Setting& setting = experiment.settings[0];
    std::vector<float> genes = random_genes(setting.scenario.controllers[0]->form().genes, 2);
    for (float& gene : genes) gene *= 0.3F;

    std::vector<double> values = {0.25 * 3, -0.5};
    Integers widths = setting.values.get<Integers>("controllers.a.hidden");
    widths.push_back(3);
    auto gene = genes.begin();
    for (const std::int64_t width : widths) {
        std::vector<double> sums(static_cast<std::size_t>(width));
        for (double& sum : sums) {
            for (const double value : values) sum += *gene++ * value;
        }
        for (double& sum : sums) sum = std::tanh(sum + *gene++);
        values = sums;
    }
    REQUIRE(gene == genes.end());
    for (const auto& [label, device] : all_devices()) {
        INFO(label << " " << hidden);
        const Episode episode(*device, setting.scenario, only(genes));
        for (std::size_t n = 0; n < 3; ++n)
            CHECK_THAT(episode.at(1, std::string("result_") + "xyz"[n], 3), near(values[n], 3e-4));
    }
}

}  // namespace shoal::test
