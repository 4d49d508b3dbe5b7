#include "sim/assembly/templates.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "core/embedded.hpp"
#include "core/text.hpp"

namespace shoal {

Blanks operator+(Blanks first, const Blanks& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

std::string initialiser_of(std::vector<std::uint32_t> words) {
    words.push_back(0);
    return fmt::format("{}", fmt::join(words, ", "));
}

std::string fill(std::string_view path, const std::vector<Blank>& blanks) {
    return fmt::format("\n#line 1 \"{}\"\n{}", path, fill_blanks(path, blanks));
}

std::string fill_blanks(std::string_view path, const std::vector<Blank>& blanks) {
    std::string text;
    bool is_blank = false;
    for (const std::string_view part : split(embedded(path), '$')) {
        if (is_blank) {
            const auto blank = std::ranges::find(blanks, part, &Blank::name);
            if (blank == blanks.end()) fail("{}: nothing fills ${}$", path, part);
            text += blank->text;
        } else {
            text += part;
        }
        is_blank = !is_blank;
    }
    return text;
}

}  // namespace shoal
