#include "cli/help.hpp"

#include <fmt/ranges.h>

#include <CLI/CLI.hpp>
#include <filesystem>

namespace shoal::cli {
namespace {

namespace fs = std::filesystem;

/// Each belongs to the command that is its second word. A test runs them all, in this order.
const std::vector<std::string>& examples() {
    static const std::vector<std::string> lines = {
        "shoal devices",
        "shoal models flock",
        "shoal new herd",
        "shoal check herd/experiment.yaml",
        "shoal run herd/experiment.yaml --out results/herd",
        "shoal run herd/experiment.yaml --out results/herd --set seeds=5 --device openmp",
        "shoal simulate herd/experiment.yaml --episodes 8 --trajectory herd.csv",
        "shoal report results/herd",
        "shoal replay results/herd --experiment herd/experiment.yaml --gif herd.gif",
        "shoal verify results/herd --experiment herd/experiment.yaml",
        "shoal run herd/experiment.yaml --shard 0/2",
        "shoal run herd/experiment.yaml --shard 1/2 --device all",
        "shoal merge results/joined results/experiment/shard-* --experiment herd/experiment.yaml",
        "shoal bench herd/experiment.yaml --device openmp --seconds 0.02 --json laptop.json",
        "shoal bench --compare laptop.json --estimate 2880@745",
        "shoal completion bash > shoal.bash && source shoal.bash",
    };
    return lines;
}

std::string examples_of(const std::string& command) {
    std::vector<std::string> own;
    for (const std::string& line : examples()) {
        if ((line + " ").starts_with("shoal " + command + " ")) own.push_back(line);
    }
    return own.empty() ? "" : fmt::format("Example{}:\n  {}", own.size() > 1 ? "s" : "", fmt::join(own, "\n  "));
}

/// An installed program finds its files from its own place, so that the whole can be moved.
std::string installed_files() {
    std::error_code absent;
    const fs::path share = fs::read_symlink("/proc/self/exe", absent).parent_path().parent_path() / "share";
    if (!fs::is_directory(share / "shoal", absent)) return "";
    return fmt::format("\nExample experiments and models: {}\nThe manual: {}", (share / "shoal").string(),
                       (share / "doc/shoal/README.md").string());
}

}  // namespace

void add_help(CLI::App& app) {
    CLI::App& completion = *app.add_subcommand("completion", "Print a script that completes commands in a shell");
    const CLI::Option* const shell = completion.add_option("SHELL", "The shell that is to read it")
                                         ->required()
                                         ->check(CLI::IsMember({"bash", "zsh", "fish"}));
    completion.callback([&app, shell] {
        fmt::print("{}", completion_script(app, shell->as<std::string>()));
        throw CLI::Success();
    });
    for (CLI::App* command : app.get_subcommands({})) command->footer(examples_of(command->get_name()));
    app.footer(
        "To begin:\n  shoal new herd\n  shoal run herd/experiment.yaml --out results/herd\n\n"
        "'shoal COMMAND --help' has a command's options and examples." +
        installed_files());
}

}  // namespace shoal::cli
