#pragma once

#include <dlfcn.h>

#include <memory>
#include <string>

#include "core/error.hpp"

namespace shoal {

/// A shared library, loaded at run time.
class Library {
public:
    explicit Library(const std::string& name, int flags = 0)
        : handle_(dlopen(name.c_str(), RTLD_NOW | RTLD_LOCAL | flags), dlclose) {
        if (!handle_) fail("{}", dlerror());  // NOLINT(concurrency-mt-unsafe): glibc keeps one for each thread
    }

    template <class Function>
    [[nodiscard]] Function* function(const char* name) const {
        void* const address = dlsym(handle_.get(), name);
        if (address == nullptr) fail("{}", dlerror());  // NOLINT(concurrency-mt-unsafe)
        return reinterpret_cast<Function*>(address);
    }

private:
    std::unique_ptr<void, int (*)(void*)> handle_;
};

}  // namespace shoal
