#include <set>
#include <thread>

#include "study/crew.hpp"
#include "study/device_choice.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/impostor.hpp"
#include "tests/support/studies.hpp"

namespace shoal::test {
namespace {

std::shared_ptr<Impostor> posing(const std::string& id, const std::string& card = "") {
    auto device = std::make_shared<Impostor>(cpu());
    device->described.id = id;
    device->described.name = "Tesla K40m";
    device->described.card = card;
    device->described.is_gpu = !card.empty();
    return device;
}

std::string ids_of(const Choice& choice) {
    std::string ids;
    for (const ChosenDevice& chosen : choice.devices) ids += chosen.device->info().id + " ";
    return ids;
}

Device& opencl() {
    for (const TestDevice& one : all_devices()) {
        if (one.label == "opencl:0") return *one.device;
    }
    throw std::runtime_error("there is no OpenCL device");
}

}  // namespace

TEST_CASE("two devices give the bytes of one, also when either fails midway", "[kernels]") {
    // Many runs of two kernels; one large population; and individuals whose episodes fall to both devices.
    const std::vector<std::string> sets = GENERATE(values<std::vector<std::string>>(
        {{"seeds=5", "sweep.params.agents=[12, 37]", "evolution={population: 200, generations: 6}"},
         {"evolution={population: 2000, generations: 5}"},
         {"evolution={algorithm: pgpe, population: 4, episodes: 501, generations: 5}"}}));
    const Experiment experiment = experiment_from(small_flock, sets);
    const Scratch scratch;
    const double work = evolve(experiment, scratch / "one").agent_steps;
    for (const auto& [label, device] : all_devices()) {
        for (std::size_t failing = 0; failing < 3 && !label.starts_with("openmp"); ++failing) {
            INFO(sets.back() << " on " << label << " and the CPU, failing " << failing);
            const std::array pair = {std::make_shared<Impostor>(*device), std::make_shared<Impostor>(cpu())};
            pair[0]->described.units = 3;  // or a large GPU would take a whole generation at once
            if (failing < 2) pair.at(failing)->good_launches = 2;
            const fs::path folder = scratch / fmt::format("{}-{}", label, failing);
            const Invocation done = evolve(experiment, folder, {{pair[0]}, {pair[1]}});
            const bool same_bytes = results_in(folder) == results_in(scratch / "one");
            CHECK(same_bytes);
            CHECK(done.contributions.at(0).agent_steps + done.contributions.at(1).agent_steps == work);
            for (std::size_t n = 0; n < 2; ++n) {
                CHECK(done.contributions[n].failure == (n == failing ? "the launch failed" : ""));
                if (n != failing) CHECK(done.contributions[n].agent_steps > 0);
            }
        }
    }
}

TEST_CASE("a spare works only once the others have failed, and the study fails with the last device") {
    const Experiment experiment = experiment_from(small_flock, {"seeds=3"});
    const Scratch scratch;
    const auto first = posing("cuda:0", "a");
    const auto second = posing("openmp");
    const std::vector<ChosenDevice> devices = {{first}, {.device = second, .is_spare = true}};
    CHECK(evolve(experiment, scratch / "sound", devices).contributions.at(1).agent_steps == 0);
    first->good_launches = 5;
    CHECK(evolve(experiment, scratch / "failed", devices).contributions.at(1).agent_steps > 0);
    CHECK(results_in(scratch / "failed") == results_in(scratch / "sound"));
    CHECK(read_file(scratch / "failed/episodes.txt") == read_file(scratch / "sound/episodes.txt"));
    second->good_launches = 2;
    CHECK_THROWS_WITH(evolve(experiment, scratch / "both", devices), "the launch failed");
}

TEST_CASE("a device that cannot compile leaves the study to the others") {
    const Scratch scratch;
    const auto broken = posing("cuda:0", "a");
    broken->compile_error = "too many registers";
    const Invocation done = evolve(experiment_from(small_flock), scratch / "out", {{broken}, {posing("openmp")}});
    CHECK(done.contributions.at(0).failure == "too many registers");
    CHECK(read_manifest(scratch / "out").complete);
}

TEST_CASE("each card and the CPU count once, and a card that CUDA cannot serve is taken through OpenCL") {
    const auto kepler = posing("cuda:1", "b");
    kepler->compile_error = "NVRTC 13.0 cannot compile for sm_35";
    const Choice choice = usable_devices(
        {{"cuda", {{posing("cuda:0", "a"), kepler}, ""}},
         {"opencl",
          {{posing("opencl:0", "b"), posing("opencl:1", "a"), posing("opencl:2", "c"), posing("opencl:3")}, ""}},
         {"openmp", {{posing("openmp")}, ""}}});
    CHECK(ids_of(choice) == "cuda:0 opencl:0 opencl:2 openmp ");
    CHECK(choice.notes == std::vector<std::string>{"passing over cuda:1: NVRTC 13.0 cannot compile for sm_35",
                                                   "taking the Tesla K40m through OpenCL instead, as opencl:0"});

    Choice named{{{posing("opencl:0", "a")}, {posing("cuda:0", "a")}, {posing("opencl:1")}, {posing("openmp")}}};
    count_cards_once(named);
    CHECK(ids_of(named) == "opencl:0 opencl:1 openmp ");
}

TEST_CASE("devices are ranked by a trial, so a GPU with slow launches loses a tiny study to the CPU") {
    const auto gpu = posing("cuda:0", "a");
    gpu->on_launch = [](const Launch&) { std::this_thread::sleep_for(std::chrono::milliseconds(150)); };
    const auto broken = posing("cuda:1", "b");
    broken->good_launches = 1;
    Choice choice{{{gpu}, {broken}, {posing("openmp")}}};
    const Experiment experiment = experiment_from(small_flock);
    rank_devices(choice, study_workload(experiment).front(), 0);
    CHECK(ids_of(choice) == "openmp cuda:0 ");
    CHECK(choice.notes == std::vector<std::string>{"passing over cuda:1: the launch failed"});
}

TEST_CASE("a device takes worlds in proportion to its speed, and none that it would finish last") {
    const Layout layout(experiment_from(small_flock).settings[0].scenario, {});
    const Crew cpu({.id = "openmp", .name = "", .units = 10}, 0);
    const Claim fifth{.share = 0.2, .is_fastest = false, .least_worlds = 10};
    CHECK(cpu.batch(layout, fifth, {1000, 1000, 0}) == 100);  // half of its 200
    CHECK(fifth.would_help({1000, 50, 0}));
    CHECK_FALSE(fifth.would_help({1000, 49, 0}));
    CHECK(fifth.would_help({1000, 10, 80}));
    CHECK(Claim{.share = 0.8, .least_worlds = 500}.would_help({1000, 1, 0}));
    CHECK_FALSE(Claim{.share = 0.5, .in_hand = 300}.would_help({1000, 100, 400}));
    CHECK(Claim{.in_hand = 300}.would_help({1000, 1, 300}));
    CHECK(cpu.batch(layout, {}, {1000, 1000, 0}) == 1000);
}

TEST_CASE("on a slow card launches settle under twice their aim, and a study keeps within half of its memory") {
    constexpr double seconds_a_step = 1e-4;
    const auto card = posing("cuda:0", "a");
    double latest = 0;
    card->on_launch = [&](const Launch& launch) {
        latest = seconds_a_step * launch.worlds * (launch.last_step - launch.first_step);
        std::this_thread::sleep_for(std::chrono::duration<double>(latest));
    };
    const Experiment lengthy = experiment_from(small_flock, {"params.steps=300"});
    const Scenario& scenario = lengthy.settings[0].scenario;
    const Program program(*card, scenario);
    const Lineup lineup(scenario);
    Evaluator evaluator(*card, {.launch_seconds = 0.01});
    const std::vector<World> worlds(4, lineup.world(scenario, {}));
    (void)evaluator.evaluate(program, worlds);
    card->on_launch = [&, sleep = card->on_launch](const Launch& launch) {
        sleep(launch);
        CHECK(latest <= 0.02);
    };
    (void)evaluator.evaluate(program, worlds);

    const auto small = posing("cuda:0", "a");
    small->described.memory_bytes = 300'000;
    const Scratch scratch;
    const Experiment crowded = experiment_from(small_flock, {"evolution={population: 4000, generations: 2}"});
    CHECK(evolve(crowded, scratch / "out", *small).device_bytes <= 150'000);
}

TEST_CASE("a kernel that a driver allows fewer threads is laid out again, with the same bits", "[kernels]") {
    const Experiment experiment = experiment_from("{model: vicsek, params: {agents: 100, steps: 5, burn_in: 0}}");
    const Scenario& scenario = experiment.settings[0].scenario;
    Impostor cramped(opencl());
    cramped.max_threads = 48;
    const Layout layout = Program(cramped, scenario).layout;
    CHECK(layout.team * layout.worlds_per_block <= 48);
    CHECK(Episode(cramped, scenario).scores == Episode(cpu(), scenario).scores);
}

TEST_CASE("CUDA and OpenCL name one card alike") {
    std::set<std::string> through_cuda;
    std::set<std::string> through_opencl;
    for (const auto& [label, device] : all_devices()) {
        const DeviceInfo& info = device->info();
        if (!info.is_gpu) CHECK(info.card.empty());
        if (label.starts_with("cuda")) through_cuda.insert(info.card);
        if (label.starts_with("opencl") && info.name.find("NVIDIA CUDA") != std::string::npos)
            through_opencl.insert(info.card);
    }
    if (!through_cuda.empty() && !through_opencl.empty()) CHECK(through_cuda == through_opencl);
}

}  // namespace shoal::test
