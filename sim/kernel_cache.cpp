#include "sim/kernel_cache.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include "core/environment.hpp"
#include "core/error.hpp"
#include "core/files.hpp"
#include "core/hash.hpp"

namespace shoal {
namespace {

/// Its files are run as code, so nobody else may be able to write there.
fs::path private_cache_folder() {
    fs::path base = environment("XDG_CACHE_HOME");
    if (!base.is_absolute()) base = fs::path(environment("HOME")) / ".cache";
    if (!base.is_absolute()) fail("there is no folder for compiled kernels; set HOME or XDG_CACHE_HOME");
    fs::path folder = base / "shoal";
    std::error_code seen_below;
    fs::create_directories(base, seen_below);
    (void)mkdir(folder.c_str(), S_IRWXU);
    struct stat status {};
    if (stat(folder.c_str(), &status) != 0 || status.st_uid != geteuid() ||
        (status.st_mode & (S_IWGRP | S_IWOTH)) != 0) {
        fail(
            "compiled kernels need {} to be a folder that you alone can write to; mend that, or set "
            "XDG_CACHE_HOME to another place",
            folder.string());
    }
    return folder;
}

}  // namespace

CachedKernel cached_kernel(const std::string& key, const std::function<std::string()>& compile) {
    const fs::path file = private_cache_folder() / (hash_hex(key) + ".kernel");
    if (fs::exists(file)) {
        const std::string stored = read_file(file);
        if (const auto binary = checked_content(stored)) return {std::string(*binary), file, true};
    }
    std::string binary = compile();
    write_file(file, binary + hash_hex(binary));
    return {std::move(binary), file};
}

}  // namespace shoal
