#include "backends/openmp/compiler.hpp"

#include <fmt/ranges.h>

#include <system_error>

#include "core/files.hpp"
#include "core/process.hpp"
#include "core/text.hpp"

namespace shoal {
namespace {

void add_words(std::vector<std::string>& command, std::string_view words) {
    for (const std::string_view word : split(words, ' ')) {
        if (!word.empty()) command.emplace_back(word);
    }
}

}  // namespace

CpuCompiler::CpuCompiler(const std::string& program, const std::string& flags) {
    std::vector<std::string> query = {program};
    add_words(query, flags + " -x c++ -dM -E /dev/null");
    Finished asked;
    try {
        asked = Process(query).wait();
    } catch (const std::system_error& error) {
        fail("kernels need a C++ compiler, and {}; install g++ (sudo apt install g++), or name one in SHOAL_CXX",
             error.what());
    }
    if (asked.status != 0) fail("'{} {}' does not work: {}", program, flags, trim(asked.errors));
    macros_ = asked.output;

    command_ = {program};
    add_words(command_, "-std=c++17 -O2 -fPIC -shared -w -ffp-contract=off -fno-math-errno -fno-trapping-math");
    add_words(command_, "-fno-strict-aliasing");  // a world's store is read as floats and as ints
    add_words(command_, flags);
}

bool CpuCompiler::defines(const std::string& macro) const {
    return macros_.find("#define " + macro + " ") != std::string::npos;
}

std::string CpuCompiler::version() const {
    constexpr std::string_view definition = "#define __VERSION__ ";
    for (const std::string_view line : split(macros_, '\n')) {
        if (line.starts_with(definition))
            return command_.front() + replace_all(line.substr(definition.size() - 1), "\"", "");
    }
    return command_.front();
}

std::string CpuCompiler::identity() const {
    return fmt::format("{}\n{}", fmt::join(command_, " "), macros_);
}

std::string CpuCompiler::compile(const std::string& source) const {
    const TemporaryFolder folder;
    const fs::path input = folder.path() / "kernel.cpp";
    const fs::path output = folder.path() / "kernel.so";
    write_file(input, source);
    std::vector<std::string> command = command_;
    command.insert(command.end(), {input.string(), "-o", output.string()});
    const Finished compiled = Process(command).wait();
    if (compiled.status != 0) fail("{} cannot compile the kernel:\n{}", command.front(), compiled.errors);
    return read_file(output);
}

}  // namespace shoal
