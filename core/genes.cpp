#include "core/genes.hpp"

#include <cmath>
#include <limits>

namespace shoal {
namespace {

Genome bytes_from(const std::vector<float>& numbers, const Location& where) {
    Genome genome;
    for (const float number : numbers) {
        if (number < 0 || number > 255 || number != std::floor(number)) {
            refuse_at(where, "{} is not a byte, from 0 to 255", number);
        }
        genome.bytes.push_back(static_cast<std::uint8_t>(number));
    }
    return genome;
}

}  // namespace

Genome genome_from(const GenomeForm& form, std::vector<float> numbers, const Location& where,
                   const std::function<std::vector<std::string>()>& gene_names) {
    if (numbers.empty()) refuse_at(where, "there are no genes in it");
    if (form.is_bytes()) return bytes_from(numbers, where);
    if (numbers.size() != form.genes) {
        refuse_at(where, "it has {} genes, and the controller takes {}", numbers.size(), form.genes);
    }
    constexpr Range finite = {std::numeric_limits<float>::lowest(), std::numeric_limits<float>::max()};
    // Without a branch, so that it is vectorised: a GPU waits while a batch from Python is checked.
    unsigned in_range = 1;
    for (const float number : numbers) in_range &= static_cast<unsigned>(std::abs(number) <= finite.high);
    for (std::size_t n = 0; n < numbers.size() && (in_range == 0 || !form.bounds.empty()); ++n) {
        const auto [low, high] = form.bounds.empty() ? finite : form.bounds[n];
        if (numbers[n] >= low && numbers[n] <= high) continue;
        const std::vector<std::string> names = gene_names ? gene_names() : std::vector<std::string>();
        refuse_at(where, "{}: {} is out of range; expected {}", names.empty() ? fmt::format("gene {}", n) : names[n],
                  numbers[n],
                  form.bounds.empty() ? "a finite number" : fmt::format("a number from {} to {}", low, high));
    }
    return {std::move(numbers)};
}

}  // namespace shoal
