#pragma once

#include <functional>
#include <string>

#include "core/error.hpp"
#include "core/genome.hpp"

namespace shoal {

/// Refuses numbers, from `where`, that are not a genome of this form. Only a refusal asks for the genes' names.
Genome genome_from(const GenomeForm& form, std::vector<float> numbers, const Location& where,
                   const std::function<std::vector<std::string>()>& gene_names = {});

}  // namespace shoal
