#pragma once

#include <memory>
#include <string>

namespace shoal {

/// NVIDIA's run-time compiler. It needs neither a GPU nor a driver.
class Nvrtc {
public:
    /// Fails, saying what to install, if there is none.
    Nvrtc();

    /// The prelude and `source` as a CUBIN for `sm_<architecture>`, through the cache.
    /// A CUBIN loads on any driver of NVRTC's major version; PTX would need one at least as new.
    [[nodiscard]] std::string compile(const std::string& source, int architecture) const;

private:
    struct Api;
    std::shared_ptr<const Api> api_;
};

}  // namespace shoal
