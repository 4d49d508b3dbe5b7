#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace shoal {

constexpr std::size_t max_genome_file_bytes = std::size_t{32} << 20;

/// A champion's JSON file, a JSON array, or bare numbers between spaces, line ends, commas or semicolons.
std::vector<float> parse_genome(std::string_view bytes, const std::string& source);

}  // namespace shoal
