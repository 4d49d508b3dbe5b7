#include "core/text.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/studies.hpp"

namespace shoal::test {
namespace {

struct Sharded : Scratch {
    const std::string file =
        write("e.yaml", small_flock + std::string("seeds: 4\nsweep: {params.touch: [0.01, 0.02]}"));

    [[nodiscard]] Finished run(const std::string& out, const std::string& shard,
                               const std::string& set = "seeds=4") const {
        return shoal({"run", file, "--out", *this / out, "--shard", shard, "--set", set});
    }
};

}  // namespace

TEST_CASE("shards merge to the bytes of one process, and merging names the runs that are missing") {
    const Sharded study;
    REQUIRE(shoal({"run", study.file, "--out", study / "one"}).status == 0);
    CHECK_THAT(study.run("a", "0/3").errors, has("shard 0/3 has 3"));
    CHECK(study.run("c", "2/3").status == 0);
    const Finished partial = shoal({"merge", study / "out", study / "a", study / "c"});
    CHECK(partial.status == 1);
    CHECK_THAT(partial.output, has("merged: 5 of 8 runs"));
    const Table rows = table_of(read_file(study / "one/runs.csv"));
    for (std::size_t n = 0; n < rows.size(); ++n) {
        CHECK((partial.errors.find(rows[n].at("run")) != std::string::npos) == (n % 3 == 1));
    }
    CHECK_THAT(partial.errors, has("(seed 0, params.touch=0.02), not begun"));

    CHECK(study.run("b", "1/3", "evolution.generations=4").status == 0);
    CHECK_THAT(shoal({"merge", study / "out", study / "a", study / "b"}).errors, has("stopped after 4 generations"));
    CHECK_THAT(shoal({"merge", study / "other", study / "b", study / "a"}).errors, has("name that one first"));
    CHECK(study.run("b", "1/3").status == 0);
    CHECK(shoal({"merge", study / "out", study / "b", study / "b"}).status == 0);
    CHECK(results_in(study / "out") == results_in(study / "one"));
    for (const char* name : {"/episodes.txt", "/experiment.yaml", "/checkpoint/current"}) {
        CHECK(read_file(study / "out" + name) == read_file(study / "one" + name));
    }
    CHECK(read_manifest(study / "out").invocations.size() == 4);
    CHECK(shoal({"verify", study / "out"}).status == 0);
}

TEST_CASE("merging refuses another study, and a folder that is not one, before it writes") {
    const Sharded study;
    CHECK(study.run("a", "0/2").status == 0);
    CHECK(study.run("b", "1/2", "params.radius=0.25").status == 0);
    const Finished mixed = shoal({"merge", study / "out", study / "a", study / "b"});
    CHECK(mixed.status == 2);
    CHECK_THAT(mixed.errors, has("params.radius is 0.25 there and 0.3 here"));
    CHECK_THAT(shoal({"merge", study / "out", study / "a", study / "typo"}).errors,
               has("typo is not a results folder"));
    CHECK_FALSE(fs::exists(study / "out"));
}

TEST_CASE("a shard takes its place from Slurm or MPI, and a place that makes no sense is refused") {
    const auto [variables, shard, expected] = GENERATE(table<std::string, std::string, std::string>({
        {"SLURM_ARRAY_TASK_ID=2 SLURM_ARRAY_TASK_COUNT=4", "auto", "shard-2-of-4"},
        {"SLURM_ARRAY_TASK_ID=7 SLURM_ARRAY_TASK_COUNT=3 SLURM_ARRAY_TASK_MIN=1 SLURM_ARRAY_TASK_STEP=3", "AUTO",
         "shard-2-of-3"},
        {"SLURM_ARRAY_TASK_ID=1 SLURM_ARRAY_TASK_COUNT=2 SLURM_PROCID=0 SLURM_NTASKS=8", "auto", "shard-1-of-2"},
        {"SLURM_ARRAY_TASK_ID=1 SLURM_ARRAY_TASK_COUNT=2 SLURM_PROCID=2 SLURM_STEP_NUM_TASKS=3", "auto",
         "shard-5-of-6"},
        {"OMPI_COMM_WORLD_RANK=1 OMPI_COMM_WORLD_SIZE=3 SLURM_PROCID=0 SLURM_STEP_NUM_TASKS=1", "auto", "shard-1-of-3"},
        {"PMI_RANK=11 PMI_SIZE=12", "auto", "shard 11/12 has 0"},
        {"SLURM_ARRAY_TASK_ID=3 SLURM_ARRAY_TASK_COUNT=3 SLURM_ARRAY_TASK_MAX=7", "auto", "not evenly spaced"},
        {"SLURM_PROCID=0", "auto", "not a task of a Slurm array"},
        {"A=b", "4/4", "shards count from 0"},
        {"A=b", "0/0", "from 1 to 100000 shards"},
        {"A=b", "", "expected I/N"},
    }));
    const Sharded study;
    const std::vector<std::string_view> words = split(variables, ' ');
    const Finished run =
        shoal_with({words.begin(), words.end()}, {"run", study.file, "--out", study / "out", "--shard", shard});
    CHECK_THAT(run.output + run.errors, has(expected));
    CHECK(run.status == (fs::exists(study / "out") ? 0 : 2));
}

}  // namespace shoal::test
