#pragma once

#include "study/saved/saved_study.hpp"

namespace shoal {

/// Writes report.html into the study's folder, and returns its path. It compiles nothing.
fs::path write_report(const SavedStudy& study);

/// The same for a study that may be under way, or was killed: its checkpoint may then be ahead of its tables.
fs::path write_latest_report(const SavedStudy& study, std::vector<std::string>& notes);

}  // namespace shoal
