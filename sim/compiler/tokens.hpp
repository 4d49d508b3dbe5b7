#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace shoal {

struct Token {
    enum class Kind { name, number, symbol };

    Kind kind = Kind::symbol;
    std::string text;
    int line = 0;
};

/// Splits C text into tokens, with comments dropped, `#define` constants expanded and each number
/// in one spelling. Refuses what rules have no use for: strings and the rest of the preprocessor.
std::vector<Token> tokenise(std::string_view text, const std::string& source);

bool is_identifier(std::string_view text);

}  // namespace shoal
