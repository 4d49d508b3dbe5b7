// The tables of `shoal bench`.
#pragma once

#include "study/bench/absent_card.hpp"

namespace shoal::cli {

/// A row for each batch size.
TextTable batches_table(const Benchmark& benchmark, const DeviceFigures& device);

struct Summary {
    TextTable table;  ///< a row for each device, the soonest done first
    std::string legend;
};
Summary summarise(std::span<const Benchmark> benchmarks);

TextTable estimates_table(std::span<const AbsentCard> cards, const Scaling& scaling, double study_agent_steps);

void print_table(const TextTable& table);
void print_summary(const Summary& summary);

/// With line ends in place of some spaces.
std::string wrapped(std::string text);

}  // namespace shoal::cli
