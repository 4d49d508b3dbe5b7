// Who meets whom. A round's worlds have a seat for each clonal team, and one for each agent of a mixed team.
#pragma once

#include "study/experiment.hpp"

namespace shoal {

/// One species' members in a round, numbered in this order.
struct Party {
    std::size_t candidates = 0;  ///< who are being scored
    std::size_t opponents = 0;   ///< who fill its seats while another species' candidates are
};

struct Seating {
    /// With random pairing, every species' candidates train in the same worlds. Otherwise each species has worlds
    /// of its own, in which all its candidates meet the same opponents. In a test, a candidate fills its whole team.
    /// `round` has the seed, the purpose and the generation.
    Seating(const Setting& setting, const std::vector<Party>& parties, const RandomKey& round);

    std::vector<std::uint32_t> episodes;            ///< for each world, the index in its key
    std::vector<std::vector<std::uint32_t>> seats;  ///< by species: the member in each seat of each world
};

/// Whether evolving species train against each other's present generation.
bool pairs_at_random(const Setting& setting);

std::size_t worlds_in_a_generation(const Setting& setting);

/// The most that any one species has.
std::size_t seats_in_a_generation(const Setting& setting);

}  // namespace shoal
