#include "core/environment.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/studies.hpp"

namespace shoal::test {

TEST_CASE("run names its device, prints plain progress and a summary, and its champion replays exactly") {
    const Scratch scratch;
    const std::string file = scratch.write(
        "mes donn\xC3\xA9"
        "es/my flock.yaml",
        small_flock);
    const std::string out = scratch / "r\xC3\xA9sultats 1";
    const Finished run = shoal({"run", file, "--out", out, "--device", "openmp", "--threads", "1"});
    REQUIRE(run.status == 0);
    CHECK_THAT(run.errors, has("device: openmp") && has("1 thread,") && !has("\r") && !has("\x1b"));
    CHECK_THAT(run.output, has("heldout") && has("results: " + out));

    const auto row = table_of(read_file(out + "/runs.csv")).at(0);
    const std::string champion = out + "/champions/" + row.at("run") + "-bird.json";
    const Finished replay =
        shoal({"simulate", out + "/experiment.yaml", "--genome", "bird=" + champion, "--episodes", "16"});
    CHECK(replay.output == fmt::format("seed,fitness,polarisation,neighbours\n0,{},{},{}\n", row.at("heldout"),
                                       row.at("polarisation"), row.at("neighbours")));
    CHECK_THAT(shoal({"run", out + "/experiment.yaml", "--out", out}).output, has("nothing new to compute"));
    CHECK_THAT(shoal({"simulate", file, "--genome", champion, "--set", "controllers.bird.hidden=[4]"}).errors,
               has("it has 178 genes, and the controller takes 46"));
}

TEST_CASE("simulate starts from a file, and its trajectory is such a file") {
    const Scratch scratch;
    const std::string file = scratch.write(
        "e.yaml", "{model: flock, params: {agents: 2, steps: 3}, seeds: 2, sweep: {params.radius: [0.05, 0.2]}}");
    const std::string start = scratch.write("start.csv", "x,y,heading_x,heading_y\n0.999,0.5,1,0\n0.099,0.5,1,0\n");
    const Finished first = shoal({"simulate", file, "--start", start, "--trajectory", scratch / "t.csv"});
    // With no genome they fly straight, 0.1 apart across the edge: aligned, and seen only with the wider radius.
    CHECK(first.output ==
          "seed,params.radius,fitness,polarisation,neighbours\n0,0.05,0,1,0\n1,0.05,0,1,0\n0,0.2,1,1,1\n1,0.2,1,1,1\n");
    const Table trajectory = table_of(read_file(scratch / "t.csv"));
    REQUIRE(trajectory.size() == 8);
    CHECK(read_file(scratch / "t.csv")
              .starts_with("step,species,agent,x,y,heading_x,heading_y\n0,bird,0,0.999,0.5,1,0\n"));
    CHECK_THAT(std::stod(trajectory[6].at("x")), near(0.011, 1e-6));
    CHECK(shoal({"simulate", file, "--start", scratch / "t.csv"}).output == first.output);
}

TEST_CASE("bad input exits with 2 before any folder is made") {
    const Scratch scratch;
    const std::string good = scratch.write("good.yaml", small_flock);
    using Words = std::vector<std::string>;
    for (auto [arguments, message] : std::vector<std::pair<Words, std::string>>{
             {{scratch / "absent.yaml"}, "absent.yaml: cannot read it: No such file"},
             {{scratch.path()}, "cannot read it"},
             {{scratch.write("bad.yaml", "model: flock\nseed: 3\n")},
              "bad.yaml:2: unknown key 'seed'; did you mean 'seeds'?"},
             {{good, "--device", "cuda:99"}, "--device"},
             {{good, "--device", "opencl:99"}, "--device"},
             {{good, "--device", "opnemp"}, "did you mean 'openmp'?"},
             {{good, "--threads", "0"}, "--threads"},
             {{good, "--set", "evolution.population=1e6", "--set", "seeds=1e5"}, "GB of memory"}}) {
        arguments.insert(arguments.begin(), {"run", "--out", scratch / "out"});
        const Finished run = shoal(arguments);
        CHECK(run.status == 2);
        CHECK_THAT(run.errors, has(message));
        CHECK(run.output.empty());
        CHECK_FALSE(fs::exists(scratch / "out"));
    }
}

TEST_CASE("a missing compiler or driver gets a message that says what to install") {
    const Scratch scratch;
    const std::string file = scratch.write("e.yaml", small_flock);
    const std::vector<std::string> bare = {"SHOAL_CXX=/no/such/compiler", "OCL_ICD_VENDORS=" + scratch.path().string(),
                                           "CUDA_VISIBLE_DEVICES="};
    const Finished listed = shoal_with(bare, {"devices"});
    CHECK(listed.status == 0);
    CHECK_THAT(listed.output, has("cuda      none: ") && has("pocl-opencl-icd") && has("apt install g++"));
    CHECK_THAT(shoal_with(bare, {"simulate", file, "--device", "openmp"}).errors, has("apt install g++"));
    CHECK_THAT(shoal_with(bare, {"simulate", file, "--device", "opencl"}).errors, has("pocl-opencl-icd"));
    const Finished none = shoal_with(bare, {"simulate", file});
    CHECK(none.status == 1);
    CHECK_THAT(none.errors, has("there is no device to run on"));
}

TEST_CASE("an empty list of OpenCL devices is explained") {
    const Scratch scratch;
    const std::string vendors = "OCL_ICD_VENDORS=" + scratch.path().string();
    CHECK_THAT(shoal_with({vendors}, {"devices"}).output, has("has no .icd file"));
    scratch.write("gone.icd", "libgone.so.1\n");
    CHECK_THAT(shoal_with({vendors}, {"devices"}).output, has("gone.icd does not load (libgone.so.1"));
    scratch.write("libOpenCL.so.1", "");
    const Finished without =
        shoal_with({"LD_LIBRARY_PATH=" + scratch.path().string() + ":" + environment("LD_LIBRARY_PATH")}, {"devices"});
    CHECK_THAT(without.output, has("install ocl-icd-libopencl1") && has("openmp"));
}

TEST_CASE("a device with approximate arithmetic works only when it is named, and marks its results") {
    const Scratch scratch;
    const std::string file = scratch.write("e.yaml", small_flock);
    const std::vector<std::string> sloppy = {"POCL_EXTRA_BUILD_FLAGS=-cl-fast-relaxed-math",
                                             "CUDA_VISIBLE_DEVICES=", "SHOAL_CXX=/no/such/compiler",
                                             "XDG_CACHE_HOME=" + scratch / "cache"};
    CHECK_THAT(shoal_with(sloppy, {"run", file, "--out", scratch / "out"}).errors, has("passing over opencl:0"));
    const Finished named = shoal_with(sloppy, {"run", file, "--out", scratch / "out", "--device", "opencl"});
    CHECK(named.status == 0);
    CHECK_THAT(named.errors, has("opencl:0 is not exact"));
    CHECK_FALSE(read_manifest(scratch / "out").invocations.at(0).exact);
}

TEST_CASE("a list of devices shares a study, and a tiny one goes to the CPU") {
    const Scratch scratch;
    const std::string file = scratch.write("e.yaml", small_flock);
    CHECK_THAT(shoal({"run", file, "--out", scratch / "auto"}).errors, has("device: openmp"));
    CHECK_THAT(shoal({"run", file, "--out", scratch / "list", "--device", "OpenCL, openmp,"}).output, has("shares: "));
    CHECK(shoal({"run", file, "--out", scratch / "all", "--device", "all"}).status == 0);
    CHECK(results_in(scratch / "list") == results_in(scratch / "auto"));
    CHECK(results_in(scratch / "all") == results_in(scratch / "auto"));
    CHECK_THAT(shoal({"run", file, "--device", "all,openmp"}).errors, has("stands alone"));
}

TEST_CASE("a run with nothing valid fails at once, and the others finish") {
    const Scratch scratch;
    const std::string file =
        scratch.write("e.yaml", formula_experiment(scratch, "y + sqrt(-world->bad)") + "sweep: {params.bad: [1, 0]}");
    const Finished run = shoal({"run", file, "--out", scratch / "out"});
    CHECK(run.status == 1);
    CHECK_THAT(run.errors, has("(seed 0, params.bad=1) failed: every fitness in generation 0 is NaN or infinite"));
    const Table runs = table_of(read_file(scratch / "out/runs.csv"));
    CHECK(runs[0].at("status") + runs[0].at("generations") + runs[0].at("heldout") == "failed1");
    CHECK(runs[1].at("status") == "generations");
    CHECK(results_in(scratch / "out").size() == 3);
}

TEST_CASE("a new model evolves at once, on every back end, and is never overwritten") {
    const Scratch scratch;
    REQUIRE(shoal({"new", scratch / "my model"}).status == 0);
    const std::string file = scratch / "my model/experiment.yaml";
    CHECK_THAT(shoal({"check", file}).output,
               has("no NaN") && has("agrees with a scalar build") && has("is vectorised"));
    REQUIRE(shoal({"run", file, "--out", scratch / "out", "--set", "seeds=1"}).status == 0);
    // Two random points in a unit square are 0.52 apart on average.
    CHECK(std::stod(table_of(read_file(scratch / "out/runs.csv")).at(0).at("gap")) < 0.26);

    const std::string expected = shoal({"simulate", file, "--device", "openmp"}).output;
    CHECK(shoal({"simulate", file, "--device", "opencl"}).output == expected);
    CHECK(shoal({"simulate", file}).output == expected);
    CHECK(shoal({"new", scratch / "my model"}).status == 2);
}

TEST_CASE("models lists each shipped model, and each has an experiment") {
    const std::string listed = shoal({"models"}).output;
    for (const std::string& name : shipped_models()) {
        CHECK_THAT(listed, has(name + ": "));
        CHECK(load_experiment(source_folder() / "experiments" / (name + ".yaml")).model_name == name);
    }
    CHECK_THAT(listed, has("radius=0.15") && has("inputs: prey (12), predator (12)") && has("outputs: turn, speed"));
    CHECK_THAT(shoal({"models", "flock"}).output, has("How far a bird sees."));
}

TEST_CASE("a timeline has the world's fields at each step") {
    const Scratch scratch;
    const std::string file =
        scratch.write("e.yaml", "{model: vicsek, params: {agents: 9, steps: 3, burn_in: 2}, seeds: 2}");
    const Table scores = table_of(shoal({"simulate", file, "--timeline", scratch / "t.csv"}).output);
    const Table timeline = table_of(read_file(scratch / "t.csv"));
    REQUIRE(timeline.size() == 8);
    CHECK(timeline[7].at("seed") + timeline[7].at("step") == "13");
    CHECK(timeline[7].at("order") == scores.at(1).at("polarisation"));
}

TEST_CASE("check counts a study's runs, kernels and work") {
    const Scratch scratch;
    const Finished check = shoal({"check", scratch.write("e.yaml", small_flock), "--set", "seeds=5", "--set",
                                  "sweep={params.radius: [0.1, 0.2, 0.3], params.agents: [12, 37]}"});
    CHECK(check.status == 0);
    CHECK_THAT(check.output, has("6 settings x 5 seeds = 30 runs") && has("4200 episodes, 1.54 million agent-steps") &&
                                 has("kernels:   2") && has("launches:") && has("memory:") && has("time:      about"));
}

}  // namespace shoal::test
