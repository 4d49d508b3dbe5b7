#include <fmt/ranges.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <csignal>

#include "cli/printing.hpp"
#include "core/text.hpp"
#include "study/report/report.hpp"
#include "study/study.hpp"
#include "study/tables.hpp"

namespace shoal::cli {
namespace {

constexpr std::size_t most_listed = 10;

std::atomic<int> signal_received = 0;

/// A second Ctrl-C ends the process at once, which loses only what has not been checkpointed.
void catch_signals() {
    struct sigaction action {};
    action.sa_handler = [](int signal) { signal_received = signal; };
    action.sa_flags = SA_RESTART;
    sigaction(SIGTERM, &action, nullptr);
    action.sa_flags = static_cast<int>(SA_RESTART | SA_RESETHAND);
    sigaction(SIGINT, &action, nullptr);
}

/// One line that is redrawn on a terminal; elsewhere plain lines, further apart as the study goes on.
class ProgressLine {
public:
    ProgressLine() = default;
    ProgressLine(const ProgressLine&) = delete;
    ProgressLine& operator=(const ProgressLine&) = delete;
    ~ProgressLine() {
        if (is_terminal_) (void)std::fputs("\r\x1b[K", stderr);
    }

    void update(const std::function<Progress()>& measure) {
        const double now = clock_.seconds();
        if (now < due_) return;
        due_ = now + (is_terminal_ ? 0.2 : std::clamp(now / 4, 2.0, 60.0));
        const Progress progress = measure();
        const std::string best = std::isnan(progress.best) ? "" : fmt::format("best {:.4g}  ", progress.best);
        std::string line =
            fmt::format("generation {}/{}  {}{} agent-steps/s  {} left", progress.generation, progress.generations,
                        best, count_text(progress.agent_steps_per_second), duration_text(progress.seconds_left));
        for (const std::string& device : progress.failed_devices) line += fmt::format("  {} failed", device);
        if (std::isnan(progress.seconds_left)) {
            due_ = now + 0.2;
        } else if (is_terminal_) {
            fmt::print(stderr, "\r{}\x1b[K", line);
        } else {
            fmt::print(stderr, "{}\n", line);
        }
    }

private:
    bool is_terminal_ = isatty(STDERR_FILENO) == 1;
    Stopwatch clock_;
    double due_ = 0;
};

/// The best settings for one species, by their champions' mean score on the test episodes.
void print_scores(const Experiment& experiment, const Runs& runs, const Species& species) {
    const bool has_company = std::ranges::count_if(experiment.model->species, &Species::has_controller) > 1;
    std::vector<float> merits;
    std::vector<std::string> lines;
    for (std::size_t setting = 0; setting < experiment.settings.size(); ++setting) {
        std::vector<float> scores;
        Mean mean;
        bool maximise = true;
        for (const auto& run : std::span(runs).subspan(setting * experiment.seeds.size(), experiment.seeds.size())) {
            const auto lineage = std::ranges::find(run->lineages(), species.name, &Lineage::species);
            if (run->stage() != Run::Stage::finished || lineage == run->lineages().end()) continue;
            mean.add(scores.emplace_back(lineage->heldout()));
            maximise = lineage->breed().maximises();
        }
        if (scores.empty()) continue;
        const auto [least, most] = std::ranges::minmax(scores);
        const std::string label = setting_label(experiment, experiment.settings[setting]);
        merits.push_back(maximise ? mean.value() : -mean.value());
        lines.push_back(fmt::format("{}heldout {:.4g}  (mean of {}, from {:.4g} to {:.4g}){}{}",
                                    has_company ? species.name + ": " : "", mean.value(),
                                    counted(scores.size(), "seed"), least, most, label.empty() ? "" : "  ", label));
    }
    const Ranking ranking(merits, true);
    for (std::size_t rank = 0; rank < std::min(lines.size(), most_listed); ++rank)
        fmt::print("{}\n", lines[ranking.order[rank]]);
    if (lines.size() > most_listed) fmt::print("... and {} more settings in runs.csv\n", lines.size() - most_listed);
}

void print_shares(const Invocation& work) {
    if (work.contributions.size() < 2) return;
    std::vector<std::string> shares;
    for (const Contribution& one : work.contributions) {
        shares.push_back(fmt::format("{} {:.0f}%", one.device, 100 * one.agent_steps / work.agent_steps));
    }
    fmt::print("shares: {}\n", fmt::join(shares, ", "));
}

/// Shards that all have the same command line each take a folder inside the one that it gives.
fs::path folder_of(const Common& common, const std::string& out, const std::optional<std::string>& text,
                   const Shard& shard) {
    fs::path folder = out.empty() ? default_folder(common.experiment) : fs::path(out);
    const bool is_shared = text && (out.empty() || same_ignoring_case(trim(*text), "auto"));
    return is_shared ? shard.folder_in(folder) : folder;
}

}  // namespace

int run(const Common& common, const std::string& out, const std::optional<std::string>& shard_text) {
    const Experiment experiment = load_experiment(common.experiment, common.sets);
    const Shard shard = shard_text ? read_shard(*shard_text) : Shard{};
    (void)study_bytes(experiment, shard);
    const fs::path folder = folder_of(common, out, shard_text, shard);
    const std::vector<ChosenDevice> devices = open_devices(common, study_workload(experiment, shard.count));
    Study study(experiment, folder, shard);
    print_notes(study.notes());
    const std::ptrdiff_t noted = std::ssize(study.notes());
    const auto begun = std::ranges::count_if(study.own_runs(), [](const Run* run) { return run->generations() > 0; });
    fmt::print(stderr, "{}: {}{}{}\n", experiment.model->files.folder, size_text(experiment),
               shard_text ? fmt::format("; shard {}/{} has {}", shard.index, shard.count, study.own_runs().size()) : "",
               begun > 0 ? fmt::format(", of which {} go on from the checkpoint", begun) : "");

    // Until the first watch there is no work to save, and a signal just ends the process.
    std::once_flag working;
    const Study::Ending ending = [&] {
        ProgressLine line;
        return study.run(devices, common.device.memory_bytes, [&](const std::function<Progress()>& progress) {
            std::call_once(working, catch_signals);
            line.update(progress);
            return signal_received == 0;
        });
    }();

    print_notes({study.notes().begin() + noted, study.notes().end()});
    const Invocation& work = study.invocation();
    for (const Species& species : experiment.model->species) print_scores(experiment, study.runs(), species);
    if (work.agent_steps > 0) {
        fmt::print("{}, after {} to compile {}\n", rate_text(work.agent_steps, work.seconds),
                   duration_text(work.compile_seconds), counted(work.kernels, "kernel"));
        print_shares(work);
    } else if (ending == Study::Ending::complete) {
        fmt::print("nothing new to compute\n");
    }
    fmt::print("results: {}\n", folder.string());
    if (shard.count > 1) {
        fmt::print("this is one shard of {}; 'shoal merge' joins them and writes the report\n", shard.count);
    } else if (ending != Study::Ending::interrupted) {
        fmt::print("report: {}\n", write_report({folder, read_manifest(folder), experiment}).string());
    }
    const std::size_t failed = print_failures(experiment, study.runs());
    if (ending != Study::Ending::complete) {
        fmt::print(stderr, "{}; the work so far is checkpointed, and the same command goes on from there\n",
                   ending == Study::Ending::interrupted ? "interrupted" : "the time limit has passed");
    }
    if (ending == Study::Ending::interrupted) return 128 + signal_received;
    return failed > 0 ? exit_failed : exit_done;
}

}  // namespace shoal::cli
