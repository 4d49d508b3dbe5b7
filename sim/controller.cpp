#include "sim/controller.hpp"

namespace shoal {

std::vector<float> Controller::decode(std::vector<float> genome, const Location& where) const {
    if (genome.size() != genes())
        refuse_at(where, "it has {} genes, and the controller takes {}", genome.size(), genes());
    return genome;
}

const std::vector<ControllerKind>& controller_kinds() {
    static const std::vector<ControllerKind> kinds = {mlp_controller(), vector_controller(), markov_controller()};
    return kinds;
}

}  // namespace shoal
