#include "core/environment.hpp"
#include "tests/validation/validation.hpp"

namespace shoal::test {

TEST_CASE("confusion replays the authors' genomes", "[validation]") {
    const fs::path data = environment("SHOAL_CONFUSION_DATA");
    if (data.empty()) {
        WARN("SKIPPED: set SHOAL_CONFUSION_DATA to the folder of genomes that docs/validation.md describes");
        return;
    }
    Programs programs(best_device());
    const Table published = table_of(read_file(data / "expected.csv"));
    for (const auto& [condition, density, density_within, survivors, correlation] :
         {std::tuple{"confusion", 9.68, 0.25, 30.85, 0.97}, {"control", 0.65, 0.03, 22.85, 0.85}}) {
        Sample theirs;
        Sample densities;
        Sample survived;
        for (const auto& row : published) {
            if (row.at("condition") != condition) continue;
            const std::string stem = (data / condition / ("run" + row.at("run"))).string();
            // Seeds of its own for each pair, or all would share the luck of five starts.
            const auto seed = static_cast<int>(5 * theirs.size());
            const Experiment experiment =
                load_experiment(source_folder() / "experiments/confusion.yaml",
                                {fmt::format("params.condition={}", condition), fmt::format("seeds=[{}]", seed)});
            const Scores means =
                Simulation(experiment,
                           {.genomes = {"prey=" + stem + "swarm.genome", "predator=" + stem + "predator.genome"},
                            .episodes = 5})
                    .run(programs);
            theirs.push_back(std::stod(row.at("density")));
            densities.push_back(means.values.at(2));
            survived.push_back(means.values.at(3));
        }
        REQUIRE(theirs.size() == 40);
        expect(fmt::format("{}: density", condition), mean(densities), density, density_within);
        expect(fmt::format("{}: survivors", condition), mean(survived), survivors, 0.9);
        expect_at_least(
            fmt::format("{}: correlation of density with the authors'", condition),
            covariance(theirs, densities) / std::sqrt(covariance(theirs, theirs) * covariance(densities, densities)),
            correlation);
    }
}

}  // namespace shoal::test
