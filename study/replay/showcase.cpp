#include "study/replay/showcase.hpp"

#include <algorithm>

#include "core/hash.hpp"
#include "core/text.hpp"
#include "study/replay/recorder.hpp"
#include "study/saved/saved_run.hpp"

namespace shoal {
namespace {

constexpr const char* file_name = "episodes.txt";
constexpr std::string_view first_line = "shoal episodes 1\n";
constexpr std::size_t most_shown = 4;
constexpr std::size_t lines_to_a_showing = 4;

/// Best first.
std::vector<const Run*> ranked(const std::vector<const Run*>& runs) {
    std::vector<float> merits;
    for (const Run* run : runs) {
        const Lineage& lineage = run->lineages().front();
        merits.push_back(lineage.breed().maximises() ? lineage.heldout() : -lineage.heldout());
    }
    std::vector<const Run*> result;
    for (const std::size_t n : Ranking(merits, true).order) result.push_back(runs[n]);
    return result;
}

std::vector<const Run*> choose_runs(const Experiment& experiment, const Runs& runs) {
    std::vector<const Run*> medians;
    for (std::size_t first = 0; first < runs.size(); first += experiment.seeds.size()) {
        std::vector<const Run*> finished;
        for (const auto& run : std::span(runs).subspan(first, experiment.seeds.size())) {
            if (run->stage() == Run::Stage::finished) finished.push_back(run.get());
        }
        if (!finished.empty()) medians.push_back(ranked(finished)[(finished.size() - 1) / 2]);
    }
    medians = ranked(medians);
    if (medians.size() <= most_shown) return medians;
    std::vector<const Run*> chosen(most_shown);
    for (std::size_t n = 0; n < most_shown; ++n) chosen[n] = medians[n * (medians.size() - 1) / (most_shown - 1)];
    return chosen;
}

std::string record(const Run& run, bool is_early, Programs& programs, Evaluator& evaluator,
                   const std::function<bool()>& goes_on) {
    const Scenario& scenario = run.setting().scenario;
    Population genomes;
    for (const Lineage& lineage : run.lineages())
        genomes.push_back(is_early ? lineage.early_champion() : lineage.champion());
    const Champions champions(run.setting(), run.seed(), genomes);
    const Program& program = programs.of(scenario);
    Recorder recorder(scenario, program.layout, brief_detail);
    const Scores scores = evaluator.observe(program, champions.world(0), [&](int step, std::span<float> store) {
        if (!goes_on()) throw Stopped();
        recorder.see(step, store);
        return true;
    });
    Recording recording = recorder.finish(scores.of(0));
    recording.title =
        is_early ? "The best of generation 0" : fmt::format("The champion, after generation {}", run.generations() - 1);
    recording.caption = fmt::format("The first test episode of run {} (seed {}).", run.id(), run.seed());
    return episode_json(recording);
}

/// Nothing if the file is damaged.
std::optional<std::vector<Showing>> parse(std::string_view bytes) {
    const std::optional<std::string_view> content = checked_content(bytes);
    if (!content || !content->starts_with(first_line)) return std::nullopt;
    const std::vector<std::string_view> lines = split(content->substr(first_line.size()), '\n');
    std::vector<Showing> showings;
    for (std::size_t n = 0; n + lines_to_a_showing < lines.size(); n += lines_to_a_showing) {
        showings.push_back({std::string(lines[n]), std::strtoul(std::string(lines[n + 1]).c_str(), nullptr, 10),
                            std::string(lines[n + 2]), std::string(lines[n + 3])});
    }
    return showings;
}

}  // namespace

std::vector<Showing> read_showcase(const fs::path& folder) {
    const fs::path file = folder / file_name;
    if (!fs::exists(file)) return {};
    std::optional<std::vector<Showing>> showings = parse(trim(clean_text(read_file(file), file.string())));
    if (!showings) refuse_at({file.string()}, "damaged; delete it, or repeat `shoal run` to record it again");
    return std::move(*showings);
}

void record_showcase(const fs::path& folder, const Experiment& experiment, const Runs& runs, Programs& programs,
                     const Budget& budget, const std::function<bool()>& goes_on) {
    const fs::path file = folder / file_name;
    const std::vector<const Run*> chosen = choose_runs(experiment, runs);
    const auto is_same = [](const Run* run, const Showing& one) {
        return run->id() == one.run && run->generations() == one.generations;
    };
    const auto before = fs::exists(file) ? parse(read_file(file)) : std::vector<Showing>{};
    if (before && std::ranges::equal(chosen, *before, is_same)) return;

    Evaluator evaluator(programs.device(), budget);
    std::string text(first_line);
    for (const Run* run : chosen) {
        text += fmt::format("{}\n{}\n", run->id(), run->generations());
        for (const bool is_early : {true, false}) text += record(*run, is_early, programs, evaluator, goes_on) + "\n";
    }
    write_file(file, text + hash_hex(text));
}

}  // namespace shoal
