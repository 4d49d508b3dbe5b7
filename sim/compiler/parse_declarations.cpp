#include <algorithm>
#include <set>

#include "core/text.hpp"
#include "sim/compiler/lower.hpp"
#include "sim/compiler/parser.hpp"

namespace shoal::compiler {
namespace {

using Kind = Type::Kind;

constexpr std::int32_t longest_array = 256;
constexpr std::size_t most_scalars = 4096;  ///< in one type

/// C and C++ words that rules lack, each with what to write instead.
const std::map<std::string_view, std::string_view>& missing_words() {
    static const std::map<std::string_view, std::string_view> words = {{"double", "float"},
                                                                       {"long", "int"},
                                                                       {"short", "int"},
                                                                       {"char", "int"},
                                                                       {"size_t", "int"},
                                                                       {"unsigned", "uint"},
                                                                       {"signed", "int"},
                                                                       {"switch", "if"},
                                                                       {"case", "if"},
                                                                       {"do", "while"},
                                                                       {"goto", "break or return"},
                                                                       {"sizeof", "count_of(array)"},
                                                                       {"class", "struct"},
                                                                       {"union", "struct"},
                                                                       {"template", "auto"},
                                                                       {"static", "a state field"},
                                                                       {"constexpr", "const"},
                                                                       {"static_cast", "(float)x"},
                                                                       {"std", "the bare name"},
                                                                       {"glm", "the bare name"}};
    return words;
}

}  // namespace

bool is_reserved(std::string_view name) {
    static const std::set<std::string_view> keywords = {
        "auto", "bool",   "break",  "const",  "continue", "else",    "enum", "false", "float", "for",  "if",
        "int",  "inline", "return", "struct", "true",     "typedef", "uint", "vec2",  "vec3",  "void", "while"};
    return keywords.contains(name) || missing_words().contains(name) || name.starts_with("sh_");
}

Scope basic_scope() {
    Scope scope;
    for (const Kind kind :
         {Kind::none, Kind::deduced, Kind::boolean, Kind::integer, Kind::unsigned_integer, Kind::real}) {
        scope.types[basic_type(kind)->name] = basic_type(kind);
    }
    scope.types["vec2"] = vector_type(2);
    scope.types["vec3"] = vector_type(3);
    return scope;
}

void parse(const std::vector<Token>& tokens, const std::string& source, Author author, Scope& scope) {
    Parser(tokens, source, author, scope).read_file();
}

Parser::Nested::Nested(Parser& parser) : parser_(parser) {
    if (parser.nesting_ == max_depth) refuse_at(parser.where(), "this is nested too deeply");
    ++parser.nesting_;
}

std::string_view Parser::peek(std::size_t ahead) const {
    return at_ + ahead < tokens_.size() ? std::string_view(tokens_[at_ + ahead].text) : "";
}

Location Parser::where() const {
    return {source_, tokens_[std::min(at_, tokens_.size() - 1)].line};
}

bool Parser::accept(std::string_view text) {
    if (peek() != text) return false;
    ++at_;
    return true;
}

void Parser::expect(std::string_view text) {
    if (accept(text)) return;
    // A forgotten semicolon belongs to the line before the token that gives it away.
    if (text == ";" && tokens_[at_ - 1].line != where().line) {
        refuse_at({source_, tokens_[at_ - 1].line}, "expected ';' after {}", quote(tokens_[at_ - 1].text));
    }
    unexpected(quote(text));
}

void Parser::unexpected(std::string_view wanted) const {
    if (const auto missing = missing_words().find(peek()); missing != missing_words().end()) {
        refuse_at(where(), "rules have no '{}'; use {}", missing->first, missing->second);
    }
    refuse_at(where(), "expected {}, got {}", wanted, peek().empty() ? "the end of the file" : quote(peek()));
}

std::string Parser::read_name() {
    const bool own = author_ == Author::shoal && peek().starts_with("sh_");
    if (!is_identifier(peek()) || (is_reserved(peek()) && !own)) unexpected("a name");
    return tokens_[at_++].text;
}

void Parser::adopt(Node& parent, Node child) const {
    parent.depth = std::max(parent.depth, child.depth + 1);
    if (parent.depth > max_depth) refuse_at(where(), "this is nested too deeply");
    parent.children.push_back(std::move(child));
}

bool Parser::at_type(std::size_t ahead) const {
    return peek(ahead) == "const" || scope_.types.contains(std::string(peek(ahead)));
}

Declaration Parser::read_type() {
    const bool is_const = accept("const");
    const auto type = scope_.types.find(std::string(peek()));
    if (type == scope_.types.end()) {
        if (!is_identifier(peek()) || is_reserved(peek())) unexpected("a type");
        refuse_at(where(), "unknown type {}; {}", quote(peek()), suggest(peek(), public_names(scope_.types)));
    }
    ++at_;
    return {type->second, accept("const") || is_const};
}

Declaration Parser::read_declarator(Declaration base) {
    base.is_pointer = accept("*");
    if (peek() == "&") refuse_at(where(), "rules have no references; use a pointer");
    base.name = read_name();
    if (!accept("[")) return base;
    const std::int32_t length = peek() == "]" ? 0 : constant_integer(read_expression(), source_);
    if (base.type->scalars.empty() || length < 0 || length > longest_array ||
        static_cast<std::size_t>(length) * base.type->scalars.size() > most_scalars) {
        refuse_at(where(), "an array holds from 1 to {} values", longest_array);
    }
    base.type = array_type(base.type, static_cast<std::size_t>(length));
    expect("]");
    return base;
}

/// `struct Name {...};` or `typedef struct {...} Name;`
void Parser::read_record() {
    const bool named_last = accept("typedef");
    expect("struct");
    std::string name = named_last && peek() == "{" ? "" : read_name();
    expect("{");
    std::vector<Type::Member> members;
    std::size_t scalars = 0;
    while (!accept("}")) {
        const Declaration base = read_type();
        do {
            const Declaration member = read_declarator(base);
            if (member.is_pointer || !member.type->is_complete()) refuse_at(where(), "a field cannot have this type");
            if (std::ranges::count(members, member.name, &Type::Member::name) > 0) {
                refuse_at(where(), "there are two fields called {}", quote(member.name));
            }
            scalars += member.type->scalars.size();
            if (scalars > most_scalars) refuse_at(where(), "a struct holds at most {} numbers", most_scalars);
            members.push_back({member.name, member.type, member.is_const});
        } while (accept(","));
        expect(";");
    }
    if (named_last) name = read_name();
    if (!scope_.types.emplace(name, record_type(name, std::move(members))).second) {
        refuse_at(where(), "the type {} is already defined", quote(name));
    }
    expect(";");
}

void Parser::read_enum() {
    const TypePtr& integer = basic_type(Kind::integer);
    if (peek() != "{") scope_.types.emplace(read_name(), integer);
    expect("{");
    for (std::int64_t next = 0; !accept("}"); ++next) {
        std::string name = read_name();
        if (accept("=")) next = constant_integer(read_expression(), source_);
        define_constant({integer, true, false, std::move(name)},
                        make(Node::Kind::literal, std::to_string(next), where().line));
        if (peek() != "}") expect(",");
    }
    expect(";");
}

void Parser::define_constant(Declaration declared, Node value) {
    const int line = value.line;
    Node cast = make(Node::Kind::cast, "", line, std::move(value));
    cast.declared = std::move(declared);
    if (author_ == Author::user) check_constant(cast, source_);
    const std::string name = cast.declared.name;
    scope_.constants[name] = std::make_shared<Node>(std::move(cast));
}

void Parser::read_function(Declaration result, const Location& start) {
    if (result.is_pointer) refuse_at(start, "a function cannot return a pointer");
    Function function{std::move(result), {}, {}, start, author_ == Author::user};
    if (peek() == "void" && peek(1) == ")") ++at_;
    while (!accept(")")) {
        if (!function.parameters.empty()) expect(",");
        function.parameters.push_back(read_declarator(read_type()));
    }
    if (peek() == ";") refuse_at(start, "define each function before its use; rules have no prototypes");
    function.body = read_block();

    Overloads& overloads = scope_.functions[function.result.name];
    std::erase_if(overloads, [&](const auto& other) { return function.is_users && !other->is_users; });
    for (const auto& other : overloads) {
        if (std::ranges::equal(function.parameters, other->parameters, {}, &Declaration::type_text,
                               &Declaration::type_text)) {
            refuse_at(start, "{} is already defined on line {}", quote(function.result.name), other->where.line);
        }
    }
    overloads.push_back(std::make_shared<Function>(std::move(function)));
}

void Parser::read_file() {
    while (at_ < tokens_.size()) {
        if (accept(";") || accept("static") || accept("inline")) continue;
        const Location start = where();
        if (peek() == "typedef" || peek() == "struct") {
            read_record();
        } else if (accept("enum")) {
            read_enum();
        } else if (Declaration declared = read_declarator(read_type()); accept("(")) {
            read_function(std::move(declared), start);
        } else {
            if (!declared.is_const || declared.is_pointer) {
                refuse_at(start, "outside a function there are only constants; what changes belongs in model.yaml");
            }
            expect("=");
            define_constant(std::move(declared), read_initialiser());
            expect(";");
        }
    }
}

}  // namespace shoal::compiler
