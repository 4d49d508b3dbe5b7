#include "study/replay/exports.hpp"

#include "sim/agent_table.hpp"
#include "study/pages/page.hpp"

namespace shoal {

void check_output(const fs::path& path, std::string_view option) {
    if (path.empty()) return;
    const fs::file_status status = fs::symlink_status(path);
    if ((fs::exists(status) && !fs::is_regular_file(status)) || !fs::is_directory(fs::absolute(path).parent_path())) {
        refuse("{}: {} must be an ordinary file, in a folder that exists", option, path.string());
    }
}

void Exports::check() const {
    check_output(trajectory, "--trajectory");
    check_output(page, "--page");
    check_output(gif, "--gif");
}

Exporter::Exporter(const Exports& exports, const Scenario& scenario, const Layout& layout)
    : exports_(exports), model_(*scenario.model), layout_(layout) {
    if (!exports.trajectory.empty()) trajectory_.emplace(exports.trajectory).write(trajectory_header(model_));
    if (!exports.page.empty() || !exports.gif.empty()) recorder_.emplace(scenario, layout, full_detail);
}

void Exporter::see(int step, std::span<const float> store) {
    if (trajectory_) trajectory_->write(trajectory_rows(model_, layout_, step, store));
    if (recorder_) recorder_->see(step, store);
}

void Exporter::finish(std::span<const float> scores, std::string title, std::string caption) {
    if (trajectory_) trajectory_->commit();
    if (!recorder_) return;
    Recording recording = recorder_->finish(scores);
    recording.title = std::move(title);
    recording.caption = std::move(caption);
    if (!exports_.page.empty()) write_file(exports_.page, replay_page(episode_json(recording)));
    if (!exports_.gif.empty()) write_file(exports_.gif, episode_gif(recording, exports_.gif_options));
}

}  // namespace shoal
