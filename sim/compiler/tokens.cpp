#include "sim/compiler/tokens.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <map>

#include "core/text.hpp"

namespace shoal {
namespace {

constexpr std::size_t max_tokens = 200'000;

bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

bool is_name_part(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || is_digit(c);
}

class Tokeniser {
public:
    Tokeniser(std::string_view text, std::string source) : rest_(text), where_{std::move(source), 1} {}

    std::vector<Token> run() {
        std::vector<Token> tokens;
        while (skip_blanks(true)) {
            if (rest_.starts_with('#')) {
                read_directive();
            } else {
                append(tokens, next());
            }
        }
        return tokens;
    }

private:
    std::string take(std::size_t count) {
        std::string taken(rest_.substr(0, count));
        rest_.remove_prefix(taken.size());
        where_.line += static_cast<int>(std::ranges::count(taken, '\n'));
        return taken;
    }

    /// Whether a token follows the blanks and comments, on this line unless `across_lines`.
    bool skip_blanks(bool across_lines) {
        while (!rest_.empty()) {
            const char c = rest_.front();
            if (rest_.starts_with("//")) {
                take(rest_.find('\n'));
            } else if (rest_.starts_with("/*")) {
                const std::size_t end = rest_.find("*/", 2);
                if (end == std::string_view::npos) refuse_at(where_, "this comment is never closed");
                take(end + 2);
            } else if (rest_.starts_with("\\\n")) {
                take(2);
            } else if (c == ' ' || c == '\t' || (c == '\n' && across_lines)) {
                take(1);
            } else {
                return c != '\n';
            }
        }
        return false;
    }

    Token next() {
        const int line = where_.line;
        const char c = rest_.front();
        if (is_digit(c) || (c == '.' && rest_.size() > 1 && is_digit(rest_[1]))) {
            return {Token::Kind::number, read_number(), line};
        }
        if (is_name_part(c)) {
            const auto length = std::ranges::find_if_not(rest_, is_name_part) - rest_.begin();
            return {Token::Kind::name, take(static_cast<std::size_t>(length)), line};
        }
        constexpr std::array<std::string_view, 21> long_symbols = {"<<=", ">>=", "->", "++", "--", "<<", ">>",
                                                                   "<=",  ">=",  "==", "!=", "&&", "||", "+=",
                                                                   "-=",  "*=",  "/=", "%=", "&=", "|=", "^="};
        for (const std::string_view symbol : long_symbols) {
            if (rest_.starts_with(symbol)) return {Token::Kind::symbol, take(symbol.size()), line};
        }
        if (std::string_view("(){}[];,.?:+-*/%&|^~!=<>").find(c) == std::string_view::npos) {
            refuse_at(where_, "rules cannot contain {}", c > ' ' && c <= '~' ? quote({&c, 1}) : "this character");
        }
        return {Token::Kind::symbol, take(1), line};
    }

    std::string read_number() {
        const bool hexadecimal = rest_.starts_with("0x") || rest_.starts_with("0X");
        std::size_t length = 1;
        for (; length < rest_.size(); ++length) {
            const char c = rest_[length];
            const bool after_e = !hexadecimal && (rest_[length - 1] == 'e' || rest_[length - 1] == 'E');
            if (!is_name_part(c) && c != '.' && !(after_e && (c == '+' || c == '-'))) break;
        }
        std::string text = lower(take(length));
        if (hexadecimal || text.find_first_of(".ef") == std::string::npos) return checked_integer(text, hexadecimal);

        if (text.ends_with('f')) text.pop_back();
        const std::string shortest = real_text(read_real(text, where_, "literal"));
        return shortest + (all_digits(shortest) ? ".0" : "");
    }

    /// In decimal, with a final `u` if it is unsigned.
    [[nodiscard]] std::string checked_integer(const std::string& text, bool hexadecimal) const {
        std::string_view digits = std::string_view(text).substr(hexadecimal ? 2 : 0);
        const bool marked = digits.ends_with('u');
        if (marked) digits.remove_suffix(1);
        if (!hexadecimal && digits.size() > 1 && digits.starts_with('0')) {
            refuse_at(where_, "C would read {} as octal; leave out the leading zero", quote(text));
        }
        std::uint32_t value = 0;
        const char* const end = digits.data() + digits.size();
        const auto [stop, error] = std::from_chars(digits.data(), end, value, hexadecimal ? 16 : 10);
        const bool large = value > INT32_MAX;
        if (error != std::errc() || stop != end || (large && !marked && !hexadecimal)) {
            refuse_at(where_, "{} is not a 32-bit integer", quote(text));
        }
        return fmt::format("{}{}", value, marked || large ? "u" : "");
    }

    void read_directive() {
        take(1);
        const std::string directive = skip_blanks(false) ? next().text : "";
        const std::string name = skip_blanks(false) && is_name_part(rest_.front()) ? next().text : "";
        if (directive == "pragma" && name == "once") return;
        if (directive != "define" || !is_identifier(name)) {
            refuse_at(where_, "the only directive that rules may use is '#define NAME value'");
        }
        if (rest_.starts_with('(')) refuse_at(where_, "macros cannot take arguments; make {} a function", name);
        std::vector<Token> value;
        while (skip_blanks(false)) append(value, next());
        if (!constants_.emplace(name, std::move(value)).second) refuse_at(where_, "{} is defined twice", name);
    }

    void append(std::vector<Token>& tokens, Token token) {
        const auto constant = constants_.find(token.text);
        produced_ += constant == constants_.end() ? 1 : constant->second.size();
        if (produced_ > max_tokens) refuse_at(where_, "more than {} tokens, with constants expanded", max_tokens);
        if (constant == constants_.end()) {
            tokens.push_back(std::move(token));
            return;
        }
        for (const Token& part : constant->second) tokens.push_back({part.kind, part.text, token.line});
    }

    std::string_view rest_;
    Location where_;
    std::map<std::string, std::vector<Token>> constants_;
    std::size_t produced_ = 0;
};

}  // namespace

std::vector<Token> tokenise(std::string_view text, const std::string& source) {
    return Tokeniser(text, source).run();
}

bool is_identifier(std::string_view text) {
    return !text.empty() && !is_digit(text.front()) && std::ranges::all_of(text, is_name_part);
}

}  // namespace shoal
