// Takes the back end's place in a build without the CUDA toolkit.

#include "backends/cuda/cuda.hpp"

namespace shoal {

Discovery discover_cuda() {
    return {{}, "Shoal was built without CUDA; install the CUDA toolkit (nvidia-cuda-toolkit) and build it again"};
}

}  // namespace shoal
