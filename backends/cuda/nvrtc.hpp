#pragma once

#include <memory>
#include <string>

#include "sim/kernel_cache.hpp"

namespace shoal {

/// NVIDIA's run-time compiler, aimed at one kind of card. It needs neither a GPU nor a driver.
class Nvrtc {
public:
    /// Takes the first installed one that knows the architecture (35 for sm_35) and that the driver can serve
    /// (11040 for CUDA 11.4). Fails, saying what to install, if there is none.
    Nvrtc(int architecture, int driver_version);

    /// Such as "11.8".
    [[nodiscard]] std::string version() const;

    /// The prelude and `source` as a CUBIN. That loads on any driver of NVRTC's major version or a later one; PTX
    /// would need one at least as new as NVRTC, and Kepler's last driver is older than its last NVRTC.
    [[nodiscard]] CachedKernel compile(const std::string& source) const;

private:
    struct Api;
    std::shared_ptr<const Api> api_;
    int target_ = 0;
};

}  // namespace shoal
