#pragma once

#include <string>

#include "sim/device.hpp"

namespace shoal {

struct CpuOptions {
    int threads = 0;       ///< 0: as many as OpenMP offers
    std::string compiler;  ///< empty: $SHOAL_CXX, or c++
    std::string flags;     ///< empty: $SHOAL_CXXFLAGS, or -march=native
    bool scalar = false;   ///< one agent at a time, to compare the SIMD build with
};

/// This machine's processor, with kernels compiled for it by the system's C++ compiler.
Discovery discover_openmp(const CpuOptions& options = {});

}  // namespace shoal
