// Shoal's C++ library. Include this header and link shoal::shoal.
#pragma once

#include "shoal/evaluator.hpp"
#include "shoal/optimiser.hpp"
#include "shoal/simulation.hpp"
#include "shoal/study.hpp"

namespace shoal {

// The public names have a namespace of their own, so that they cannot clash with the library's inner ones.
using namespace api;

}  // namespace shoal
