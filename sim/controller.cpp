#include "sim/controller.hpp"

namespace shoal {

void Controller::check(std::span<const float> genome, const Location& where) const {
    if (genome.size() != genes())
        refuse_at(where, "it has {} genes, and the controller takes {}", genome.size(), genes());
}

const std::vector<ControllerKind>& controller_kinds() {
    static const std::vector<ControllerKind> kinds = {mlp_controller()};
    return kinds;
}

}  // namespace shoal
