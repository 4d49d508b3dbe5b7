// A results folder, opened to be read. It may have come from anyone.
#pragma once

#include "core/files.hpp"
#include "study/manifest.hpp"

namespace shoal {

struct SavedStudy {
    fs::path folder;
    Manifest manifest;
    Experiment experiment;
};

/// Refuses a folder whose manifest, experiment and model are damaged or do not belong together, or that names a file
/// outside itself. Nothing of a study opened this way may be compiled.
SavedStudy open_study(const fs::path& folder);

/// Why a folder's model may be compiled, if it is not a shipped one.
struct Trust {
    fs::path own_experiment = {};  ///< the user's, which names the same model
    bool is_given = false;
};

/// The same, for a study that is to be computed again. Unless trust is given, the model that it returns is the shipped
/// one or the user's own, and the folder's copy has only served to tell which.
SavedStudy open_trusted_study(const fs::path& folder, const Trust& trust);

/// Every run as the checkpoint has it, or none if there is no checkpoint.
Runs restore_runs(const SavedStudy& study, std::vector<std::string>& notes);

}  // namespace shoal
