#pragma once

#include <map>
#include <string>
#include <vector>

namespace shoal::api {

/// Real genes or, for a Markov brain, whole numbers from 0 to 255.
using Genome = std::vector<float>;

/// Genomes by the name of their species. Of several, a clonal team takes one for each episode in turn, and a mixed
/// team one for each agent. Where only one species has a controller, its name may be left empty.
using Cast = std::map<std::string, std::vector<Genome>>;

/// Both ends are included.
struct Bounds {
    float low = -1;
    float high = 1;
};

enum class Aim { maximise, minimise };

}  // namespace shoal::api
