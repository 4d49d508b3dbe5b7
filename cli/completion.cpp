// Completion scripts, made from the declarations that the parser itself uses.

#include <fmt/ranges.h>

#include <CLI/CLI.hpp>

#include "cli/help.hpp"
#include "core/text.hpp"
#include "sim/model.hpp"

namespace shoal::cli {
namespace {

/// An option, or with no name a command's argument, and what may follow it.
struct Slot {
    enum class Takes { nothing, anything, files, folders, words };

    std::string name;
    std::string help;
    Takes takes = Takes::anything;
    std::string words = {};
};
using Takes = Slot::Takes;

struct Command {
    std::string name;
    std::string help;
    std::vector<Slot> slots = {};
};

/// What a value is called in the help says what it can be.
Slot slot_of(const CLI::App& command, const CLI::Option& option) {
    Slot slot{option.nonpositional() ? option.get_name() : "", option.get_description()};
    const std::string kind = (option.get_positional() ? option.get_name(true) : "") + option.get_type_name();
    const auto mentions = [&](const char* word) { return kind.find(word) != std::string::npos; };
    if (option.get_items_expected_max() == 0) {
        slot.takes = Takes::nothing;
    } else if (slot.name == "--device") {
        slot = {slot.name, slot.help, Takes::words, "auto all openmp cuda opencl"};
    } else if (slot.name.empty() && command.get_name() == "models") {
        slot = {slot.name, slot.help, Takes::words, fmt::format("{}", fmt::join(shipped_models(), " "))};
    } else if (const std::size_t set = kind.find('{'); set != std::string::npos) {
        slot = {slot.name, slot.help, Takes::words,
                replace_all(kind.substr(set + 1, kind.find('}') - set - 1), ",", " ")};
    } else if (mentions("DIR") || mentions("OUT")) {
        slot.takes = Takes::folders;
    } else if (std::ranges::any_of(std::array{"EXPERIMENT", "FILE", "CSV", "HTML", "GIF"}, mentions)) {
        slot.takes = Takes::files;
    }
    return slot;
}

std::vector<Command> commands_of(const CLI::App& app) {
    std::vector<Command> commands;
    for (const CLI::App* declared : app.get_subcommands({})) {
        Command& command = commands.emplace_back(Command{declared->get_name(), declared->get_description()});
        for (const CLI::Option* option : declared->get_options()) command.slots.push_back(slot_of(*declared, *option));
    }
    return commands;
}

/// In single quotes, as all three shells read them.
std::string literal(std::string_view text) {
    return "'" + replace_all(text, "'", R"('\'')") + "'";
}

std::string bash_offer(const Slot& slot) {
    switch (slot.takes) {
        case Takes::files: return "compopt -o default";
        case Takes::folders: return "compopt -o dirnames";
        case Takes::words: return "words=" + literal(slot.words);
        default: return ":";
    }
}

std::string bash_script(const std::vector<Command>& commands) {
    std::string cases;
    for (const auto& [command, help, slots] : commands) {
        std::vector<std::string> options;
        std::string argument = ":";
        for (const Slot& slot : slots) {
            if (slot.name.empty()) {
                argument = bash_offer(slot);
                continue;
            }
            options.push_back(slot.name);
            if (slot.takes == Takes::nothing) continue;
            cases += fmt::format("        '{} {} '*) {} ;;\n", command, slot.name, bash_offer(slot));
        }
        cases += fmt::format("        '{} '*' -') words='{}' ;;\n", command, fmt::join(options, " "));
        cases += fmt::format("        '{} '*) {} ;;\n", command, argument);
    }
    return fmt::format(R"(_shoal() {{
    local words=
    ((COMP_CWORD > 1)) || words='{} --help --version'
    ((COMP_CWORD == 1)) || case "${{COMP_WORDS[1]}} $3 ${{2:0:1}}" in
{}    esac
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$2")
}}
complete -F _shoal shoal
)",
                       fmt::join(names_of(commands), " "), cases);
}

std::string zsh_specification(const Slot& slot) {
    const std::string help = replace_all(replace_all(slot.help, "[", "\\["), "]", "\\]");
    std::string option = slot.name.empty() ? "" : fmt::format("*{}[{}]", slot.name, help);
    switch (slot.takes) {
        case Takes::nothing: return option;
        case Takes::files: return (option.empty() ? "*" : option) + ":file:_files";
        case Takes::folders: return (option.empty() ? "*" : option) + ":folder:_files -/";
        case Takes::words: return fmt::format("{}:value:({})", option, slot.words);
        default: return option + ":value: ";
    }
}

std::string zsh_script(const std::vector<Command>& commands) {
    std::string names;
    std::string cases;
    for (const auto& [command, help, slots] : commands) {
        names += fmt::format("\n        {}", literal(fmt::format("{}:{}", command, help)));
        std::set<std::string> specifications;  // several arguments of one kind are one
        for (const Slot& slot : slots) specifications.insert(literal(zsh_specification(slot)));
        cases += fmt::format("        {}) _arguments {} ;;\n", command, fmt::join(specifications, " \\\n            "));
    }
    return fmt::format(R"(#compdef shoal
_shoal() {{
    local -a names=({})
    if ((CURRENT == 2)); then
        _describe command names
        return
    fi
    shift words
    ((CURRENT--))
    case $words[1] in
{}    esac
}}
if [[ $funcstack[1] == _shoal ]]; then _shoal "$@"; else compdef _shoal shoal; fi
)",
                       names, cases);
}

std::string fish_offer(const Slot& slot) {
    const std::string value = slot.name.empty() ? "" : " -r";
    switch (slot.takes) {
        case Takes::nothing: return "";
        case Takes::files: return value + " -F";
        case Takes::folders: return value + " -f -a '(__fish_complete_directories)'";
        case Takes::words: return value + " -f -a " + literal(slot.words);
        default: return value + " -f";
    }
}

std::string fish_script(const std::vector<Command>& commands) {
    std::string text = "complete -c shoal -f\n";
    for (const auto& [command, help, slots] : commands) {
        text += fmt::format("complete -c shoal -n __fish_use_subcommand -a {} -d {}\n", command, literal(help));
        for (const Slot& slot : slots) {
            text += fmt::format(
                "complete -c shoal -n '__fish_seen_subcommand_from {}'{}{}\n", command,
                slot.name.empty() ? "" : fmt::format(" -l {} -d {}", slot.name.substr(2), literal(slot.help)),
                fish_offer(slot));
        }
    }
    return text;
}

}  // namespace

std::string completion_script(const CLI::App& app, const std::string& shell) {
    const std::vector<Command> commands = commands_of(app);
    if (shell == "bash") return bash_script(commands);
    return shell == "zsh" ? zsh_script(commands) : fish_script(commands);
}

}  // namespace shoal::cli
