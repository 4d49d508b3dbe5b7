#include "sim/controller.hpp"

#include "core/genes.hpp"

namespace shoal {

Genome Controller::genome_from(std::vector<float> numbers, const Location& where) const {
    return shoal::genome_from(form(), std::move(numbers), where, [this] { return gene_names(); });
}

const std::vector<ControllerKind>& controller_kinds() {
    static const std::vector<ControllerKind> kinds = {mlp_controller(), rnn_controller(), vector_controller(),
                                                      fuzzy_controller(), markov_controller()};
    return kinds;
}

}  // namespace shoal
