#pragma once

#include <fmt/format.h>

#include <stdexcept>
#include <string>
#include <utility>

#include "shoal/error.hpp"

namespace shoal {

/// A place in something the user wrote. Line 0 stands for the whole source.
struct Location {
    std::string source;
    int line = 0;
};

template <class... Args>
[[noreturn]] void refuse(fmt::format_string<Args...> message, Args&&... args) {
    throw InputError(fmt::format(message, std::forward<Args>(args)...));
}

template <class... Args>
[[noreturn]] void refuse_at(const Location& where, fmt::format_string<Args...> message, Args&&... args) {
    const std::string text = fmt::format(message, std::forward<Args>(args)...);
    if (where.line > 0) refuse("{}:{}: {}", where.source, where.line, text);
    refuse("{}: {}", where.source, text);
}

template <class... Args>
[[noreturn]] void fail(fmt::format_string<Args...> message, Args&&... args) {
    throw std::runtime_error(fmt::format(message, std::forward<Args>(args)...));
}

/// The message with which `work` fails, or nothing if it succeeds. Bad input is no such failure, and is passed on.
template <class Work>
std::string failure_of(const Work& work) {
    try {
        work();
    } catch (const InputError&) {
        throw;
    } catch (const std::runtime_error& error) {
        return error.what();
    }
    return "";
}

}  // namespace shoal
