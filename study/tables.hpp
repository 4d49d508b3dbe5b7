// The files that people read. They are views of the runs' records, with no times or device names in them.
#pragma once

#include <filesystem>

#include "study/run.hpp"

namespace shoal {

struct ResultsTable {
    std::string name;  ///< of its file
    std::string header;
    std::function<std::string(const Run&)> rows;
};

/// generations.csv and runs.csv; pareto.csv and elites.csv where a setting has such results.
std::vector<ResultsTable> tables_of(const Experiment& experiment);

/// The runs are in the experiment's order, and at rest.
void write_tables(const std::filesystem::path& folder, const Experiment& experiment, const Runs& runs);

/// The columns that tell settings apart, each after a comma: the case's name, then the swept keys.
std::string sweep_header(const Experiment& experiment);
std::string sweep_cells(const Experiment& experiment, const Setting& setting);

/// The same in words, such as "params.radius=0.1". Empty with no sweep.
std::string setting_label(const Experiment& experiment, const Setting& setting);

/// Such as "seed 3, params.radius=0.1".
std::string run_label(const Experiment& experiment, const Setting& setting, std::uint32_t seed);

/// Says which run has failed, and why.
std::string failure_text(const Experiment& experiment, const Run& run);

/// Each after a comma.
std::string metric_header(const Model& model);
std::string number_cells(std::span<const float> values);

}  // namespace shoal
