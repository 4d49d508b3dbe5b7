#include "ga/optimiser.hpp"

namespace shoal {

const std::vector<Algorithm>& algorithms() {
    static const std::vector<Algorithm> all = {genetic_algorithm()};
    return all;
}

}  // namespace shoal
