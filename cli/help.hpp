#pragma once

#include <string>

namespace CLI {
class App;
}

namespace shoal::cli {

/// Adds examples to each command's help, and the command `completion`. Call it once all others are declared.
void add_help(CLI::App& app);

/// A script for bash, zsh or fish that completes whatever the program declares.
std::string completion_script(const CLI::App& app, const std::string& shell);

}  // namespace shoal::cli
