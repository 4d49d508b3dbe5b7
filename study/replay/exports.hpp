// The files that `replay` and `simulate` can make of one episode.
#pragma once

#include <optional>

#include "core/files.hpp"
#include "study/replay/recorder.hpp"

namespace shoal {

/// An empty path is not written.
struct Exports {
    fs::path trajectory = {};
    fs::path page = {};
    fs::path gif = {};
    GifOptions gif_options = {};

    [[nodiscard]] bool any() const { return !trajectory.empty() || !page.empty() || !gif.empty(); }

    /// Refuses a path that cannot be written, before any work.
    void check() const;
};

/// The same for one path, which `option` gave.
void check_output(const fs::path& path, std::string_view option);

class Exporter {
public:
    Exporter(const Exports& exports, const Scenario& scenario, const Layout& layout);

    void see(int step, std::span<const float> store);
    void finish(std::span<const float> scores, std::string title, std::string caption);

private:
    const Exports& exports_;
    const Model& model_;
    const Layout& layout_;
    std::optional<AtomicFile> trajectory_;
    std::optional<Recorder> recorder_;
};

}  // namespace shoal
