#include "backends/openmp/openmp.hpp"
#include "core/hash.hpp"
#include "sim/kernel_cache.hpp"
#include "sim/probe.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/support.hpp"

namespace shoal::test {
namespace {

/// Worlds that differ in genome, episode, radius and length, and share a kernel.
struct Mixture {
    Mixture(int agents, int steps, std::uint32_t count)
        : experiment(experiment_from(
              "{model: flock, sweep: {params.radius: [0.1, 0.3]}}",
              {fmt::format("params.agents={}", agents), fmt::format("sweep.params.steps=[{}, 2]", steps)})) {
        for (std::uint32_t n = 0; n < count; ++n) {
            if (n % 2 == 0) lineups.emplace_back(scenario(), sample_genomes(scenario(), n));
            worlds.push_back(lineups.back().world(experiment.settings[n % 4].scenario, {n}));
        }
    }
    [[nodiscard]] const Scenario& scenario() const { return experiment.settings[0].scenario; }

    Experiment experiment;
    std::vector<Lineup> lineups;
    std::vector<World> worlds;
};

}  // namespace

TEST_CASE("scores do not depend on the device, the batch, the launch length or the memory cap", "[kernels]") {
    // Several worlds to a block; one; several rounds to a thread; and too large for on-chip memory.
    const auto [agents, steps, count] =
        GENERATE(table<int, int, std::uint32_t>({{7, 30, 41}, {128, 9, 6}, {600, 4, 5}, {2500, 3, 4}}));
    const Mixture mixture(agents, steps, count);
    Scores alone;
    const Program reference(cpu(), mixture.scenario());
    for (const World& world : mixture.worlds) alone.append(Evaluator(cpu(), {}).evaluate(reference, {&world, 1}));

    for (const auto& [label, device] : all_devices()) {
        INFO(label << ", " << agents << " agents");
        const Program program(*device, mixture.scenario());
        Evaluator roomy(*device, {.launch_seconds = 1e9});
        CHECK(roomy.evaluate(program, mixture.worlds).values == alone.values);

        Evaluator hurried(*device, {.launch_seconds = 1e-12});
        CHECK(hurried.evaluate(program, mixture.worlds).values == alone.values);
        CHECK(hurried.launches() >= static_cast<std::size_t>(steps));

        // The cap takes the buffers' spare room first, and then splits the batch.
        std::size_t cap = roomy.peak_bytes();
        for (std::size_t launches = 1; launches == 1;) {
            cap = cap * 2 / 3;
            Evaluator cramped(*device, {.memory_bytes = cap, .launch_seconds = 1e9});
            CHECK(cramped.evaluate(program, mixture.worlds).values == alone.values);
            CHECK(cramped.peak_bytes() <= cap);
            launches = cramped.launches();
        }
    }
}

TEST_CASE("recording an episode does not change it") {
    const Mixture mixture(37, 20, 1);
    const Program program(cpu(), mixture.scenario());
    CHECK(Episode(cpu(), mixture.scenario(), sample_genomes(mixture.scenario(), 0)).scores ==
          Evaluator(cpu(), {}).evaluate(program, mixture.worlds).values);
}

TEST_CASE("a world larger than the memory cap is refused") {
    const Mixture mixture(37, 20, 1);
    const Program program(cpu(), mixture.scenario());
    CHECK_THAT(refusal([&] { Evaluator(cpu(), {.memory_bytes = 100}).evaluate(program, mixture.worlds); }),
               has("capped at 100"));
}

TEST_CASE("the probe passes every device here, and catches each kind of sloppy arithmetic") {
    for (const auto& [label, device] : all_devices()) {
        INFO(label);
        CHECK(find_inexactness(*device).empty());
    }
#ifdef __x86_64__
    const auto fault_with = [](const std::string& flags) {
        return find_inexactness(*discover_openmp({1, "", flags}).devices.at(0));
    };
    if (__builtin_cpu_supports("avx2")) {
        CHECK_THAT(fault_with("-march=x86-64-v3 -ffp-contract=fast"), has("fuses"));
        CHECK_THAT(fault_with("-march=x86-64-v3 -D__builtin_fmaf(a,b,c)=a*b+c -U__AVX2__"), has("rounds twice"));
        CHECK_THAT(fault_with("-march=x86-64-v3 -D__builtin_sqrtf(x)=1/__builtin_sqrt(1/x) -U__AVX2__"),
                   has("square root"));
    }
#endif
}

TEST_CASE("the kernel cache compiles once, is private, and replaces a damaged file") {
    const TemporaryFolder unique;
    int compilations = 0;
    const auto fetch = [&] {
        return cached_kernel(unique.path().string(), [&] { return std::to_string(++compilations); });
    };
    const fs::path file = fetch().file;
    CHECK(fetch().binary == "1");
    CHECK((fs::status(file.parent_path()).permissions() & ~fs::perms::owner_all) == fs::perms::none);
    write_file(file, "7" + hash_hex("1"));
    CHECK(fetch().binary == "2");
    CHECK(fetch().binary == "2");
    fs::remove(file);
}

}  // namespace shoal::test
