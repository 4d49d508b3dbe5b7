#include "core/text.hpp"
#include "study/bench/absent_card.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/studies.hpp"

namespace shoal::test {
namespace {

Finished bench(const std::string& experiment, const std::string& json) {
    return shoal({"bench", experiment, "--json", json, "--seconds=0.002", "--threads=2", "--device=opencl,openmp"});
}

/// Its batches have 1, 2, 4... worlds, and spend all their time in the kernel.
DeviceFigures with_rates(const std::vector<double>& rates) {
    DeviceFigures device;
    for (const double rate : rates) {
        device.batches.push_back(
            {std::ldexp(1, static_cast<int>(device.batches.size())), rate, rate, rate, {.kernel = 1}});
    }
    return device;
}

}  // namespace

TEST_CASE("bench times each device and one thread, and compares only files of one workload") {
    const Scratch scratch;
    const std::string file = scratch.write("e.yaml", small_flock);
    const Finished timed = bench(file, scratch / "laptop.json");
    REQUIRE(timed.status == 0);
    CHECK_THAT(timed.output, has("openmp, 1 thread") && has("NOT measurements") && has("Tesla K40") && !has("DIFFER"));
    const std::string text = read_file(scratch / "laptop.json");
    const Benchmark saved = parse_benchmark(text, "");
    REQUIRE(saved.devices.size() == 3);
    CHECK(saved.study_agent_steps == (6 * 10 + 80) * 12 * 15);
    for (const DeviceFigures& device : saved.devices) {
        const BatchFigures& batch = device.batches.back();
        CHECK_THAT(batch.rate * batch.spent.total(), near(batch.worlds * 12 * 15, 1e-3));
    }

    scratch.write("xeon.json",
                  "\xEF\xBB\xBF" + replace_all(replace_all(text, saved.devices[0].bits, "other"), "\n", "\r\n"));
    const std::vector<std::string> compare = {
        "bench", "--compare", scratch / "laptop.json", scratch / "xeon.json", "--out", scratch / "chart.html"};
    CHECK_THAT(shoal(compare).output, has("xeon: opencl:0") && has("DIFFER"));
    fs::remove(scratch / "chart.html");

    bench(scratch.write("e.yaml", replace_all(small_flock, "0.3", "0.2")), scratch / "xeon.json");
    const Finished mixed = shoal(compare);
    CHECK(mixed.status == 2);
    CHECK_THAT(mixed.errors, has("different workloads: params.radius is 0.3 in"));
    scratch.write("xeon.json", text.substr(0, text.size() / 2));
    CHECK_THAT(shoal(compare).errors, has("xeon.json: damaged"));
    CHECK_FALSE(fs::exists(scratch / "chart.html"));
}

TEST_CASE("bench times a model that has nothing to evolve, and the beginning of a long episode") {
    const Scratch scratch;
    const Finished timed =
        shoal({"bench", scratch.write("e.yaml", "{model: vicsek, params: {agents: 10, steps: 90000000}}"),
               "--seconds=0.001", "--device=openmp", "--threads=1"});
    CHECK(timed.status == 0);
    CHECK_THAT(timed.output, has("900 million agent-steps; timing episodes of 100000 steps"));
}

TEST_CASE("a device fills at 90% of its best rate, and overtakes where it stays ahead") {
    const DeviceFigures gpu = with_rates({1, 12, 9, 40, 89, 91, 100, 99});
    CHECK(gpu.worlds_to_fill() == 32);
    CHECK(gpu.worlds_to_overtake(with_rates({5, 10, 10})) == 8);
    CHECK(gpu.worlds_to_overtake(with_rates({5, 50, 50})) == 16);
    CHECK_FALSE(gpu.worlds_to_overtake(with_rates({100})));
}

TEST_CASE("an absent card is scaled from a measured one by cores times clock") {
    Benchmark benchmark{{}, 1, 1, "", {with_rates({8e9})}};
    CHECK_FALSE(Scaling::from({&benchmark, 1}));
    DeviceFigures& gpu = benchmark.devices[0];
    gpu.name = "GeForce GTX 780";
    gpu.is_gpu = true;
    gpu.cores = 10'000;
    gpu.clock_hz = 2e9;
    const auto [low, high] = Scaling::from({&benchmark, 1}).value().rates(read_card("1000 @ 500 MHz"));
    CHECK_THAT(high, near(2e8, 1));
    CHECK_THAT(low, near(1e8, 1));
    CHECK_THAT(2 * read_card("Tesla K40").cores * read_card("k40").clock_hz, near(4.29e12, 1e10));
    CHECK_THAT(2 * read_card("GTX-780").cores * read_card("gtx780").clock_hz, near(3.98e12, 1e10));
    CHECK(names_of(cards_not_in({&benchmark, 1})) == std::vector<std::string>{"Tesla K40"});
    CHECK_THAT(refusal([] { read_card("2880@0.745"); }), has("from 50 to 10000 MHz"));
    CHECK_THAT(refusal([] { read_card("h100"); }), has("expected k40"));
}

}  // namespace shoal::test
