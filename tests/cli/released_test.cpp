// Each folder in tests/released/ was written by the release that it is named after, and is never changed.

#include "tests/support/catch.hpp"
#include "tests/support/support.hpp"

namespace shoal::test {
namespace {

std::string output_of(const std::vector<std::string>& command) {
    const Finished finished = shoal(command);
    INFO(command.front() << ": " << finished.output << finished.errors);
    REQUIRE(finished.status == 0);
    return finished.output;
}

}  // namespace

TEST_CASE("what a release stored opens whole, and goes on to the bytes of a fresh study") {
    const fs::path released = source_folder() / "tests" / "released" / GENERATE("0.1.0");
    const Scratch scratch;
    const std::string old = scratch / "old";
    const std::string experiment = released / "experiment.yaml";
    fs::copy(released, old, fs::copy_options::recursive);

    output_of({"report", old});
    CHECK(read_file(old + "/report.html").find("map_elites") != std::string::npos);
    output_of({"verify", old, "--trust", "--full", "--device=openmp"});
    output_of({"replay", old, "--trust", "--device=openmp", "--trajectory", scratch / "steps.csv"});
    CHECK(table_in(scratch / "steps.csv").size() == 55);
    output_of({"run", experiment, "--out", old, "--device=openmp"});
    CHECK(results_in(old) == results_in(released));

    for (const std::string& out : {old, scratch / "fresh"})
        output_of({"run", experiment, "--out", out, "--device=openmp", "--set=evolution.generations=6"});
    CHECK(results_in(old) == results_in(scratch / "fresh"));
    CHECK(results_in(old) != results_in(released));
}

}  // namespace shoal::test
