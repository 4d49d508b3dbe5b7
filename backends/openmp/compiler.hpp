#pragma once

#include <string>
#include <vector>

namespace shoal {

/// The system's g++ or clang++, aimed at one instruction set.
class CpuCompiler {
public:
    /// Fails, saying what to install, if the program cannot be run.
    CpuCompiler(const std::string& program, const std::string& flags);

    /// Whether the compiler predefines a macro, such as __AVX2__.
    [[nodiscard]] bool defines(const std::string& macro) const;

    /// Such as "c++ 12.2.0".
    [[nodiscard]] std::string version() const;

    /// Differs whenever the binaries could: with the version, the options and the processor's real features.
    [[nodiscard]] std::string identity() const;

    /// The bytes of a shared library.
    [[nodiscard]] std::string compile(const std::string& source) const;

private:
    std::vector<std::string> command_;
    std::string macros_;
};

}  // namespace shoal
