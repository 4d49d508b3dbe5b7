#include <algorithm>
#include <csignal>
#include <random>
#include <thread>

#include "core/stopwatch.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/studies.hpp"

namespace shoal::test {
namespace {

/// A study of six runs, checkpointed as often as can be.
struct Rig {
    [[nodiscard]] std::vector<std::string> command(int generations, const std::string& device = "openmp") const {
        return shoal_command({"run", file, "--out", out, "--device", device, "--set",
                              fmt::format("evolution.generations={}", generations)});
    }

    [[nodiscard]] fs::file_time_type checkpointed() const {
        std::error_code absent;
        return fs::last_write_time(out + "/checkpoint/current", absent);
    }

    [[nodiscard]] bool is_mid_write() const {
        std::error_code absent;
        return std::ranges::any_of(fs::directory_iterator(out + "/checkpoint", absent), AtomicFile::is_unfinished);
    }

    [[nodiscard]] int generations_done() const {
        std::vector<std::string> notes;
        std::uint32_t most = 0;
        for (const auto& [id, record] : Checkpoints(out + "/checkpoint").read(notes))
            most = std::max(most, record.generations);
        CHECK(notes.empty());
        return static_cast<int>(most);
    }

    /// Finishes the study, and compares it with one that was never disturbed.
    void check_ending() const {
        const int generations = generations_done() + 3;
        REQUIRE(Process(command(generations)).wait().status == 0);
        evolve(load_experiment(file, {fmt::format("evolution.generations={}", generations), "checkpoint_every=1h"}),
               scratch / "whole");
        CHECK(results_in(out) == results_in(scratch / "whole"));
        CHECK_FALSE(is_mid_write());
    }

    Scratch scratch;
    std::string file = scratch.write(
        "e.yaml", small_flock + std::string("seeds: 3\nsweep: {params.radius: [0.2, 0.3]}\ncheckpoint_every: 0"));
    std::string out = scratch / "out";
};

constexpr int endless = 1'000'000;

/// The limit is only so that a broken build fails and does not hang.
template <class Condition>
void wait_until(Process& process, const Condition& condition) {
    for (const Stopwatch waited; !condition(); std::this_thread::yield()) {
        if (waited.seconds() < 60) continue;
        process.send(SIGKILL);
        const Finished stuck = process.wait();
        FAIL("it never happened; status " << stuck.status << ": " << stuck.errors);
    }
}

}  // namespace

TEST_CASE("a study killed at 50 random moments, on alternating back ends, ends byte-identical") {
    std::vector<std::string> devices = {"openmp"};
    for (const auto& [label, device] : all_devices()) {
        if (!label.starts_with("openmp")) devices.push_back(label);
    }
    const Rig rig;
    std::mt19937 luck(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp)
    int mid_write = 0;
    for (std::size_t kill = 0; kill < 50; ++kill) {
        INFO("kill " << kill);
        const fs::file_time_type before = rig.checkpointed();
        Process process(rig.command(endless, devices[kill % devices.size()]));
        const auto moment = luck() % 4;  // during start-up, in a write, or anywhere after a checkpoint
        if (moment > 0) wait_until(process, [&] { return rig.checkpointed() > before; });
        if (moment == 1) {
            wait_until(process, [&] { return rig.is_mid_write(); });
        } else {
            std::this_thread::sleep_for(std::chrono::microseconds(luck() % 60'000));
        }
        process.send(SIGKILL);
        REQUIRE(process.wait().status == 128 + SIGKILL);
        mid_write += rig.is_mid_write() ? 1 : 0;
    }
    CHECK(mid_write > 0);
    CHECK(rig.generations_done() > 25);
    rig.check_ending();
}

TEST_CASE("Ctrl-C and SIGTERM checkpoint, write the tables and leave") {
    const int signal = GENERATE(SIGINT, SIGTERM);
    const Rig rig;
    Process process(rig.command(endless));
    wait_until(process, [&] { return fs::exists(rig.out + "/checkpoint/previous"); });
    process.send(signal);
    const Finished stopped = process.wait();
    CHECK(stopped.status == 128 + signal);
    CHECK_THAT(stopped.errors, has("interrupted"));
    const auto first_run = table_of(read_file(rig.out + "/runs.csv")).at(0);
    CHECK(first_run.at("status") == "unfinished");
    CHECK(std::stoi(first_run.at("generations")) == rig.generations_done());
    rig.check_ending();
}

TEST_CASE("a time limit checkpoints and leaves") {
    const Rig rig;
    std::vector<std::string> command = rig.command(endless);
    command.insert(command.end(), {"--set", "time_limit=0.3s", "--set", "checkpoint_every=1h"});
    const Finished stopped = Process(command).wait();
    CHECK(stopped.status == 0);
    CHECK_THAT(stopped.errors, has("the time limit has passed"));
    CHECK_THAT(read_file(rig.out + "/manifest.json"), has("\"complete\": false"));
    rig.check_ending();
}

TEST_CASE("a disk that takes no more fails the command and loses nothing") {
    const Rig rig;
    REQUIRE(Process(rig.command(4)).wait().status == 0);
    const auto before = results_in(rig.out);
    std::vector<std::string> command = rig.command(9);
    command.insert(command.begin(), {"prlimit", "--fsize=50000"});  // room for the manifest, and not for a checkpoint
    const Finished failed = Process(command).wait();
    CHECK(failed.status == 1);
    CHECK_THAT(failed.errors, has("cannot write") && has("checkpoint/current"));
    CHECK(rig.generations_done() == 4);
    CHECK(results_in(rig.out) == before);
    rig.check_ending();
}

}  // namespace shoal::test
