// The manual is checked against the declarations, and its examples are run.

#include "core/text.hpp"
#include "sim/assembly/declarations.hpp"
#include "study/keys.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/studies.hpp"

namespace shoal::test {
namespace {

std::string page(const std::string& name) {
    return read_file(source_folder() / "docs" / name);
}

/// Writes each block that opens with "```language file" to that file.
void write_examples(const std::string& text, const Scratch& scratch) {
    std::map<std::string, std::string> files;
    std::string file;
    for (const std::string_view line : split(text, '\n')) {
        if (line.starts_with("```")) {
            file = line.find(' ') == std::string_view::npos ? "" : split(line, ' ').back();
        } else if (!file.empty()) {
            files[file].append(line).append("\n");
        }
    }
    for (const auto& [name, content] : files) scratch.write(name, content);
}

}  // namespace

TEST_CASE("the manual has a row for each key, as it is declared") {
    std::vector<Option> options = run_options();
    const auto add = [&](const std::vector<Option>& more) { options.insert(options.end(), more.begin(), more.end()); };
    add(control_options());
    add({algorithm_choice()});
    add(score_options("NAME"));
    add(role_options());
    add(controller_options(load_model("flock", "", {})->species[0]));
    for (const Algorithm& algorithm : algorithms()) add(algorithm.options);
    const std::string text = page("experiments.md");
    for (const Option& option : options) {
        const std::string row = fmt::format("| `{}` | `{}` | {} | {} |", option.key, value_text(option.fallback),
                                            allowed_text(option), option.help);
        if (text.find(row) == std::string::npos && page("evolution.md").find(row) == std::string::npos) {
            FAIL_CHECK("missing:\n" << row);
        }
    }
    const Scratch scratch;
    write_examples(text, scratch);
    CHECK(load_experiment(scratch / "grid.yaml").run_count() == 60);
    CHECK(load_experiment(scratch / "cases.yaml").run_count() == 30);
}

TEST_CASE("docs/models.md names every function of the library") {
    const Scenario scenario = experiment_from("model: flock").settings[0].scenario;
    const std::string text = page("models.md");
    for (const std::string& name : public_names(parse_rules(*scenario.model, Layout(scenario, {}).species).functions)) {
        if (name != "bird_at" && text.find("`" + name + "(") == std::string::npos) FAIL_CHECK("missing: " << name);
    }
    CHECK_THAT(text, has("`bird_at("));
}

TEST_CASE("the tutorial evolves a better predator and better prey, which can then meet") {
    const Scratch scratch;
    write_examples(page("tutorial.md"), scratch);
    const std::string file = scratch / "chase/experiment.yaml";
    REQUIRE(shoal({"run", file, "--out", scratch / "out"}).status == 0);
    const Table runs = table_of(read_file(scratch / "out/runs.csv"));
    const auto champion = [&](std::size_t row) {
        const std::string& species = runs.at(row).at("species");
        return fmt::format("--genome={}={}/champions/{}-{}.json", species, scratch / "out", runs.at(row).at("run"),
                           species);
    };
    const auto caught = [&](std::vector<std::string> genomes) {
        genomes.insert(genomes.begin(), {"simulate", file, "--episodes=64"});
        return std::stod(table_of(shoal(genomes).output).at(0).at("fitness"));
    };
    const double unevolved = caught({});
    CHECK(caught({champion(0)}) > 1.2 * unevolved);
    CHECK(caught({champion(1)}) < 0.8 * unevolved);
    CHECK(caught({champion(0), champion(1)}) < caught({champion(0)}));
}

TEST_CASE("the ported loop and the recipe for groups do what the manual says") {
    const Scratch scratch;
    write_examples(page("models.md"), scratch);
    const Table scores = table_of(
        shoal({"simulate", scratch.write("e.yaml", "{model: huddle, sweep: {params.steps: [1, 400]}}")}).output);
    REQUIRE(scores.size() == 2);
    CHECK(std::stod(scores[0].at("fitness")) > 20);
    CHECK(std::stod(scores[1].at("fitness")) < std::stod(scores[0].at("fitness")) / 1.5);
}

}  // namespace shoal::test
