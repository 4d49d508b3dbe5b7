#include "sim/controller.hpp"

#include <cmath>

namespace shoal {

Genome Controller::genome_from(std::vector<float> numbers, const Location& where) const {
    if (numbers.empty()) refuse_at(where, "there are no genes in it");
    const GenomeForm wanted = form();
    if (wanted.is_bytes()) {
        Genome genome;
        for (const float number : numbers) {
            if (number < 0 || number > 255 || number != std::floor(number)) {
                refuse_at(where, "{} is not a byte, from 0 to 255", number);
            }
            genome.bytes.push_back(static_cast<std::uint8_t>(number));
        }
        return genome;
    }
    if (numbers.size() != wanted.genes) {
        refuse_at(where, "it has {} genes, and the controller takes {}", numbers.size(), wanted.genes);
    }
    for (std::size_t n = 0; n < wanted.bounds.size(); ++n) {
        const auto [low, high] = wanted.bounds[n];
        if (numbers[n] >= low && numbers[n] <= high) continue;
        const std::vector<std::string> names = gene_names();
        refuse_at(where, "{}: {} is out of range; expected a number from {} to {}",
                  names.empty() ? fmt::format("gene {}", n) : names[n], numbers[n], low, high);
    }
    return {std::move(numbers)};
}

const std::vector<ControllerKind>& controller_kinds() {
    static const std::vector<ControllerKind> kinds = {mlp_controller(), rnn_controller(), vector_controller(),
                                                      fuzzy_controller(), markov_controller()};
    return kinds;
}

}  // namespace shoal
