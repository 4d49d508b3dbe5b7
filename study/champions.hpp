// The genomes that a finished run leaves: champions/, and archives/ for an optimiser whose result is a set.
#pragma once

#include "study/run.hpp"

namespace shoal {

/// The text of each file, by its path within the results folder.
std::map<std::string, std::string> genome_files(const Run& run, const Lineage& lineage);

/// The runs are at rest.
void write_genomes(const fs::path& folder, const Runs& runs);

}  // namespace shoal
