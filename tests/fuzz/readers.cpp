#include "tests/fuzz/readers.hpp"

#include <numeric>

#include "core/embedded.hpp"
#include "core/hash.hpp"
#include "sim/agent_table.hpp"
#include "sim/assembly/kernel_source.hpp"
#include "sim/genome_file.hpp"
#include "study/bench/absent_card.hpp"
#include "study/manifest.hpp"

namespace shoal::test {
namespace {

/// Between the two files of a model.
constexpr std::string_view divider = "\n@@@\n";

const Experiment& pair_of_birds() {
    static const Experiment experiment = read_experiment("{model: flock, params: {agents: 2}}", "e.yaml");
    return experiment;
}

const Experiment& each_optimiser() {
    static const Experiment experiment = read_experiment(R"(
model: flock
controllers.bird.kind: vector
evolution: {population: 4, generations: 2, descriptors.neighbours: {min: 0, max: 9}}
champion: {finalists: 2, validation_episodes: 1, test_episodes: 1}
sweep: [{name: a}, {name: b, evolution.algorithm: cmaes}, {name: c, evolution.algorithm: pgpe},
        {name: d, evolution.algorithm: map_elites}, {name: e, evolution.algorithm: random},
        {name: f, evolution: {algorithm: nsga2, objectives: {fitness: maximise, neighbours: minimise}}}])",
                                                         "e.yaml");
    return experiment;
}

void play_round(Run& run) {
    std::vector<World> worlds(run.round().size());
    run.round().lay_out(0, worlds);
    Scores scores{3, std::vector<float>(3 * worlds.size())};
    std::iota(scores.values.begin(), scores.values.end(), 0.0F);
    run.tell(0, worlds.size(), scores);
}

std::vector<std::string> sample_checkpoints() {
    std::vector<std::string> samples;
    for (const Setting& setting : each_optimiser().settings) {
        Runs runs;
        play_round(*runs.emplace_back(std::make_unique<Run>(setting, 0)));
        const TemporaryFolder folder;
        Checkpoints(folder.path()).write(runs);
        samples.emplace_back(checked_content(read_file(folder.path() / "current")).value());
    }
    return samples;
}

/// What is accepted also comes back the same from the text that Shoal saves.
void experiment(const std::string& bytes) {
    const Experiment read = read_experiment(bytes, "e.yaml", {"model=flock"});
    const std::string saved = experiment_text(read);
    if (saved.size() > yaml::max_file_bytes) return;
    std::string again;
    try {
        again = experiment_text(read_experiment(saved, "e.yaml", {"model=flock"}));
    } catch (const InputError& error) {
        again = error.what();
    }
    if (again != saved) fail("saved:\n{}\nread back:\n{}", saved, again);
}

void assemble(const std::string& description, const std::string& rules) {
    const auto model = read_model({"m", description, rules});
    const Scenario scenario(model, Settings::defaults(scenario_options(*model)), {"m"});
    (void)kernel_source(scenario, Layout(scenario, {16, 1, 1, 1 << 18}));
}

void model(const std::string& bytes) {
    const std::size_t at = bytes.find(divider);
    assemble(bytes.substr(0, at), at == std::string::npos ? "" : bytes.substr(at + divider.size()));
}

void rules(const std::string& bytes) {
    assemble(
        "{space: {boundary: open}, params: {steps: 1}, species: {a: {count: 3, state: {v: 'int[4]'}}}, "
        "step: [{phase: p, species: a}], objectives: {fitness: maximise}}",
        bytes);
}

void start(const std::string& bytes) {
    const Scenario& scenario = pair_of_birds().settings[0].scenario;
    const Start read(bytes, "start.csv", *scenario.model);
    read.check(scenario);
    const Layout layout(scenario, {});
    std::vector<float> store(static_cast<std::size_t>(layout.store_words));
    read.apply(layout, store);
}

void genome(const std::string& bytes) {
    (void)parse_genome(bytes, "genome");
}

void checkpoint(const std::string& bytes) {
    // With the right checksum, to get past it.
    for (auto& [id, record] : parse_checkpoint(bytes + hash_hex(bytes), "current").value_or(Records{})) {
        for (const Setting& setting : each_optimiser().settings) {
            std::unique_ptr<Run> run;
            try {
                run = std::make_unique<Run>(setting, 0, record);
            } catch (const std::runtime_error&) {
                continue;  // it is not this optimiser's
            }
            if (run->has_work()) play_round(*run);
        }
    }
}

void manifest(const std::string& bytes) {
    (void)manifest_text(continue_manifest(parse_manifest(bytes, "manifest.json"), {}, pair_of_birds(), "out"));
}

std::vector<std::string> shipped_models() {
    std::vector<std::string> samples;
    for (const auto& [path, text] : embedded_files()) {
        if (!path.ends_with("/model.yaml")) continue;
        const std::string folder(path.substr(0, path.rfind('/')));
        samples.push_back(fmt::format("{}{}{}", text, divider, embedded(folder + "/rules.h")));
    }
    return samples;
}

std::string sample_manifest() {
    Manifest sample = continue_manifest({}, {}, pair_of_birds(), "out");
    sample.runs[0].generations = 3;
    sample.invocations.emplace_back();
    return manifest_text(sample);
}

void benchmark(const std::string& bytes) {
    const Benchmark read = parse_benchmark(bytes, "b.json");
    for (const DeviceFigures& device : read.devices) (void)device.worlds_to_overtake(read.devices.front());
    (void)Scaling::from({&read, 1});
}

std::string sample_benchmark() {
    Benchmark sample{{{"runs", "1"}}, 1, 1, "Linux", {{}}};
    sample.devices[0].batches = {{1, 2, 1, 3, {.kernel = 1}}, {2, 4, 3, 5, {.kernel = 1}}};
    return benchmark_text(sample);
}

}  // namespace

const std::vector<Reader>& readers() {
    static const std::vector<Reader> all = {
        {"experiment",
         experiment,
         {"params: &p {agents: 9, radius: '1e-1'}\nevolution:\n  mutation: {rate: 0.5}  # c\nseeds: [3, "
          "1]\ntime_limit: 2h\n"
          "sweep:\n  params.touch: [0, 0.1]\n  controllers.bird.hidden: [[], [2, 3]]\n",
          "controllers.bird: {kind: fuzzy, team: mixed, evolution.population: 6}\nevolution.descriptors.neighbours: "
          "{min: 0, max: 9}\n"
          "sweep: {evolution.algorithm: [ga, cmaes, map_elites], evolution.crossover.kind: [sbx, blend]}\n",
          "seeds: 2\nsweep:\n  - &a {name: \"=a\", params: {steps: 4}}\n  - {<<: *a, name: b, evolution.stop.target: "
          "1}\n"}},
        {"model", model, shipped_models()},
        {"rules",
         rules,
         {"#define N 4\nconst float k = 0.5;\nenum { left, right = 3 };\ntypedef struct { vec2 p; int n[N]; } T;\n"
          "int f(const int v[], int x) { for (int i = 0; i < count_of(v); ++i) { if (v[i] == x) return i; } return -1; "
          "}\n"
          "void p_act(A* me, Random* rng) {\n  T t = {vec2(k, 1), {1, 2}};\n  int* q = &t.n[me->id & 3];\n"
          "  while (*q < 9 && random_uniform(rng) > k) { *q += right; if (*q % 2) continue; else break; }\n"
          "  me->v[left] = f(t.n, a_at(1).v[2]) >> 1; /* c */ me->position -= *q ? normalize(t.p) : vec2(0x1u);\n}\n"}},
        {"start",
         start,
         {"step,species,agent,x,y,heading_x,heading_y\n0,bird,0,0.25,0.5,1,0\n0,\"bird\",1,0.75,0.125,0,-1\n",
          "\xEF\xBB\xBFY;X\r\n0,5;1e-1\r\n;\r\n0;1\r\n"}},
        {"genome", genome, {R"({"run": "r", "genes": [0.1, -2, 3e-3]})", "0.1, -2,\n3", "1\t2;\"3\"\n"}},
        {"checkpoint", checkpoint, sample_checkpoints()},
        {"manifest", manifest, {sample_manifest()}},
        {"benchmark", benchmark, {sample_benchmark()}}};
    return all;
}

}  // namespace shoal::test
