// A checkpoint is every run's record in one file. docs/results.md gives the format.
#pragma once

#include <filesystem>

#include "study/run.hpp"

namespace shoal {

/// By run id.
using Records = std::map<std::string, RunRecord>;

/// Nothing if the bytes are damaged. Refuses a format that this release does not know.
std::optional<Records> parse_checkpoint(std::string_view bytes, const std::string& source);

class Checkpoints {
public:
    explicit Checkpoints(std::filesystem::path folder) : folder_(std::move(folder)) {}

    /// From the current checkpoint or, if that is damaged, from the previous one, adding a note that says so.
    Records read(std::vector<std::string>& notes);

    /// The runs may be at work meanwhile: each is independent, so each is taken as it stands.
    void write(const Runs& runs);

    [[nodiscard]] bool exist() const;

private:
    std::filesystem::path folder_;
    bool current_is_damaged_ = false;
};

}  // namespace shoal
