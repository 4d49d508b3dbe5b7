#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace shoal {

/// What replaces `$name$` in a kernel template. A bool becomes 0 or 1, to suit `#if`.
struct Blank {
    template <class T>
    Blank(std::string_view key, const T& value) : name(key) {
        if constexpr (std::is_same_v<T, bool>) {
            text = value ? "1" : "0";
        } else {
            text = fmt::format("{}", value);
        }
    }

    std::string_view name;
    std::string text;
};

using Blanks = std::vector<Blank>;

Blanks operator+(Blanks first, const Blanks& second);

/// What goes between an array's braces. It has a 0 at the end, since an array may not be empty.
std::string initialiser_of(std::vector<std::uint32_t> words);

/// An embedded file with its blanks filled.
std::string fill_blanks(std::string_view path, const std::vector<Blank>& blanks);

/// The same for a file in the kernel dialect, marked so that compilers name its own lines.
std::string fill(std::string_view path, const std::vector<Blank>& blanks = {});

}  // namespace shoal
