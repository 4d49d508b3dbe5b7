// The commands that read a results folder. tests/pages/ looks at the pages that they write.

#include <algorithm>

#include "core/text.hpp"
#include "study/saved/table.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/studies.hpp"

namespace shoal::test {
namespace {

using Words = std::vector<std::string>;

/// A finished study, whose files can be changed and put back.
struct Results : Scratch {
    void run(const std::string& experiment, Words options = {}) const {
        options.insert(options.begin(), {"run", write("e.yaml", experiment), "--out", out});
        const Finished finished = shoal(options);
        INFO(finished.errors);
        REQUIRE(finished.status == 0);
    }

    [[nodiscard]] Finished ask(Words command) const {
        command.insert(command.begin() + 1, out);
        return shoal(command);
    }

    [[nodiscard]] Table runs() const { return table_of(read_file(out + "/runs.csv")); }

    [[nodiscard]] std::string champion() const {
        return fmt::format("champions/{}-{}.json", runs().at(0).at("run"), runs().at(0).at("species"));
    }

    [[nodiscard]] Finished ask_with(const std::string& name, const std::function<std::string(std::string)>& change,
                                    const Words& command) const {
        const std::string before = read_file(out + "/" + name);
        write_file(out + "/" + name, change(before));
        Finished finished = ask(command);
        write_file(out + "/" + name, before);
        return finished;
    }

    std::string out = *this / "out";
};

/// Changes the first digit after `mark`, or the file's last.
auto digit_after(const std::string& mark) {
    return [mark](std::string text) {
        constexpr const char* digits = "0123456789";
        char& digit = text.at(mark.empty() ? text.find_last_of(digits)
                                           : text.find_first_of(digits, text.find(mark) + mark.size()));
        digit = digit == '2' ? '3' : '2';
        return text;
    };
}

auto replacing(const std::string& from, const std::string& to) {
    return [=](const std::string& text) { return replace_all(text, from, to); };
}

void check_ends(const Finished& finished, int status, const std::string& words) {
    CHECK_THAT(finished.output + finished.errors, has(words));
    CHECK(finished.status == status);
}

}  // namespace

TEST_CASE("a champion of every kind of controller replays and verifies exactly, on every back end") {
    for (const ControllerKind& kind : controller_kinds()) {
        INFO(kind.name);
        const Results results;
        results.run(small_flock, {"--set=controllers.bird.kind=" + kind.name});
        const std::string heldout = results.runs().at(0).at("heldout");
        check_ends(results.ask({"replay", "--device=openmp"}), 0, "heldout of bird: " + heldout + ", exactly");
        check_ends(results.ask({"verify", "--full", "--device=openmp"}), 0, "verified: evolving 1 run");
        if (kind.name == "mlp") check_ends(results.ask({"verify", "--device=opencl"}), 0, "score on opencl");
    }
}

TEST_CASE("replay shows the best run, or the one asked for, in the episode that simulate gives") {
    const Results results;
    results.run(small_flock, {"--set=seeds=3"});
    const Table runs = results.runs();
    const auto best = std::ranges::max(runs, {}, [](const auto& row) { return std::stod(row.at("heldout")); });
    check_ends(results.ask({"replay"}), 0, "run: " + best.at("run"));
    CHECK(fs::exists(results.out + "/replay-" + best.at("run") + ".html"));

    REQUIRE(results.ask({"replay", "--run", runs[0].at("run"), "--trajectory", results / "a.csv"}).status == 0);
    shoal({"simulate", results / "e.yaml", "--genome", results.out + "/" + results.champion(), "--trajectory",
           results / "b.csv"});
    CHECK(read_file(results / "a.csv") == read_file(results / "b.csv"));

    check_ends(results.ask({"replay", "--run", runs[0].at("run") + "x"}), 2, "did you mean '" + runs[0].at("run"));
    check_ends(results.ask({"replay", "--episode=16"}), 2, "from 0 to 15");
    check_ends(results.ask({"replay", "--gif", results / "no/a.gif"}), 2, "in a folder that exists");
}

TEST_CASE("verify names one changed gene or digit, and passes tables that a spreadsheet saved again") {
    const Results results;
    results.run(small_flock, {"--set=seeds=2"});
    for (const Words& verify : {Words{"verify"}, Words{"verify", "--full"}}) {
        check_ends(results.ask(verify), 0, "every cell and gene");
        check_ends(results.ask_with(results.champion(), digit_after(""), verify), 1,
                   results.champion() + ": genes[177] is");
        check_ends(results.ask_with("generations.csv", digit_after(""), verify), 1,
                   "generations.csv:13: neighbours is");
        check_ends(results.ask_with("runs.csv", digit_after("bird,"), verify), 1, "runs.csv:2: heldout is");
        const auto as_in_europe = [](const std::string& text) {
            return "\xEF\xBB\xBF" + replace_all(replace_all(replace_all(text, ",", ";"), ".", ","), "\n", "\r\n");
        };
        for (const char* table : {"runs.csv", "generations.csv"})
            check_ends(results.ask_with(table, as_in_europe, verify), 0, "verified");
    }

    fs::remove_all(results.out + "/checkpoint");
    check_ends(results.ask({"verify"}), 0, "not checked: the histories of 2 runs");
    check_ends(results.ask_with(results.champion(), digit_after("\"genes\""), {"verify"}), 1,
               results.champion() + " scores");
    check_ends(results.ask_with("runs.csv", digit_after("bird,"), {"verify"}), 1, "runs.csv: heldout is");
    check_ends(results.ask_with("runs.csv", digit_after("bird,"), {"replay", "--run", results.runs()[0].at("run")}), 1,
               "runs.csv: heldout is");
}

TEST_CASE("coevolved species, frozen opponents, mixed teams and archives verify") {
    const std::string hunt =
        "model: predation\nparams: {agents: 12, steps: 120, predator_start: 30, tactic: mixed}\n"
        "evolution: {population: 6, generations: 2}\nchampion.test_episodes: 4\n";
    const Results both;
    both.run(hunt);
    CHECK(both.runs().size() == 2);
    const Results frozen;
    frozen.run(hunt + "controllers.prey: {evolves: false, genome: " + both.out + "}\n");
    const Results mixed;
    mixed.run(small_flock, {"--set=controllers.bird.team=mixed", "--set=evolution.population=24"});
    const Results grid;
    grid.run(small_flock, {"--set=evolution={algorithm: map_elites, descriptors.polarisation: {min: 0, max: 1}}"});
    for (const Results* results : {&both, &frozen, &mixed, &grid}) {
        check_ends(results->ask({"verify"}), 0, "exactly what runs.csv has");
        check_ends(results->ask({"verify", "--full"}), 0, "every cell and gene");
    }
    check_ends(grid.ask_with("elites.csv", digit_after(""), {"verify"}), 1, "elites.csv:");
    const std::string archive = replace_all(grid.champion(), "champions", "archives") + "l";
    check_ends(grid.ask_with(archive, digit_after("genes"), {"verify"}), 1, archive + ":1: genes[0] is");
}

TEST_CASE("a folder's own model is compiled only when it is trusted, and report compiles nothing") {
    const Results results;
    results.run(formula_experiment(results, "y"));
    for (const char* command : {"verify", "replay"}) {
        check_ends(results.ask({command}), 2, "out/model: this is not a shipped model");
        check_ends(results.ask({command, "--trust"}), 0, "exactly");
        check_ends(results.ask({command, "--experiment", results / "e.yaml"}), 0, "exactly");
    }
    (void)formula_experiment(results, "-y");
    check_ends(results.ask({"verify", "--experiment", results / "e.yaml"}), 2, "differs from");

    const std::string report = read_file(results.out + "/report.html");
    fs::remove(results.out + "/report.html");
    const Words no_compiler = {
        "env",    "SHOAL_CXX=false", "XDG_CACHE_HOME=" + results / "cache", build_folder() / "shoal",
        "report", results.out};
    CHECK(Process(no_compiler).wait().status == 0);
    CHECK(read_file(results.out + "/report.html") == report);
    CHECK_FALSE(fs::exists(results / "cache"));
}

TEST_CASE("a folder may name no file outside itself, even with trust") {
    const Results results;
    results.run(small_flock);
    fs::copy(results.out + "/model", results / "model");
    for (const Words& command : {Words{"report"}, Words{"verify", "--trust"}}) {
        check_ends(results.ask_with("experiment.yaml", replacing("./model", "../model"), command), 2,
                   "experiment.yaml:1: model: '../model' is not");
        const auto with_genome = [&](const std::string& text) {
            return text + "sweep: {controllers.bird.genome: [genomes/../../a.json]}\n";
        };
        check_ends(results.ask_with("experiment.yaml", with_genome, command), 2, "a folder may name no other");
    }
    fs::remove(results.out + "/model/rules.h");
    fs::create_symlink(results / "model/rules.h", results.out + "/model/rules.h");
    check_ends(results.ask({"replay", "--trust"}), 2, "rules.h: this links to a place outside");
}

TEST_CASE("a damaged or partial folder is refused by the name of the file, and keeps its report") {
    const Results results;
    results.run(small_flock, {"--set=seeds=2"});
    const std::string report = read_file(results.out + "/report.html");
    const auto half = [](const std::string& text) { return text.substr(0, text.size() / 2); };
    const auto less_a_row = [](const std::string& text) {
        return text.substr(0, text.rfind('\n', text.size() - 2) + 1);
    };
    for (const std::string name : {"manifest.json", "experiment.yaml", "runs.csv", "generations.csv", "episodes.txt"}) {
        check_ends(results.ask_with(name, half, {"report"}), 2, "out/" + name);
        if (name == "episodes.txt") continue;
        fs::rename(results.out + "/" + name, results / "aside");
        check_ends(results.ask({"report"}), 2, name + ": cannot read it");
        fs::rename(results / "aside", results.out + "/" + name);
    }
    check_ends(results.ask_with("runs.csv", less_a_row, {"report"}), 2, "runs.csv: cut short");
    check_ends(results.ask_with("generations.csv", less_a_row, {"report"}), 2, "generations.csv: cut short");
    check_ends(results.ask_with("generations.csv", replacing("bird,5,", "bird,4,"), {"report"}), 2,
               "generations.csv:7: run");
    check_ends(results.ask_with("model/rules.h", replacing("+=", "-="), {"replay"}), 2,
               "out/model: model.yaml or rules.h has changed");
    check_ends(results.ask_with(results.champion(), half, {"verify"}), 2, results.champion());
    CHECK(read_file(results.out + "/report.html") == report);

    fs::remove(results.out + "/checkpoint/previous");
    check_ends(results.ask_with("checkpoint/current", half, {"verify"}), 2, "out/checkpoint");
}

TEST_CASE("a table is read in pieces, whatever falls at their edges") {
    const Scratch scratch;
    constexpr std::size_t rows = 60'000;
    std::string text = "n;label\r\n";
    for (std::size_t n = 0; n < rows; ++n) text += fmt::format("{};\"a\r\n\"\"b\r\nc\"\r\n", n);
    TableReader table(scratch.write("t.csv", text));
    std::size_t right = 0;
    while (table.next() && table.index(0, rows) == right && table.text(1) == "a\n\"b\nc") ++right;
    CHECK(right == rows);
    CHECK(table.where().line == 3 * rows - 1);
}

TEST_CASE("a study that was killed before it wrote any table is reported from its checkpoint") {
    const Results results;
    results.run(small_flock);
    const std::string report = read_file(results.out + "/report.html");
    for (const char* name : {"runs.csv", "generations.csv", "report.html"}) fs::remove(results.out + "/" + name);
    const auto unfinished = replacing("\"complete\": true", "\"complete\": false");
    check_ends(results.ask_with("manifest.json", unfinished, {"report"}), 0, "report.html");
    CHECK(read_file(results.out + "/report.html") == report);
    check_ends(results.ask_with("manifest.json", unfinished, {"replay"}), 2, "no run has finished");
}

}  // namespace shoal::test
