#include "cli/commands.hpp"
#include "core/embedded.hpp"
#include "core/files.hpp"

namespace shoal::cli {

int create(const std::string& name) {
    const fs::path folder = name;
    std::error_code error;
    if (!fs::create_directories(folder, error)) {
        refuse("cannot make the folder {}: {}", name, error ? error.message() : "it exists already");
    }
    for (const std::string file : {"model.yaml", "rules.h", "experiment.yaml"}) {
        write_file(folder / file, embedded("cli/starter/" + file));
        fmt::print("{}\n", (folder / file).string());
    }
    fmt::print(stderr, "to evolve it, give {} to 'shoal run', with --out {}\n", (folder / "experiment.yaml").string(),
               ("results" / fs::canonical(folder).filename()).string());
    return exit_done;
}

}  // namespace shoal::cli
