// Recursive descent over the rule language. parse_declarations.cpp and parse_bodies.cpp share this class.
#pragma once

#include <optional>

#include "sim/compiler/syntax.hpp"

namespace shoal::compiler {

class Parser {
public:
    Parser(const std::vector<Token>& tokens, std::string source, Author author, Scope& scope)
        : tokens_(tokens), source_(std::move(source)), author_(author), scope_(scope) {}

    void read_file();

private:
    static constexpr int max_depth = 120;

    /// Counts the depth of the parser's own recursion.
    class Nested {
    public:
        explicit Nested(Parser& parser);
        Nested(const Nested&) = delete;
        Nested& operator=(const Nested&) = delete;
        ~Nested() { --parser_.nesting_; }

    private:
        Parser& parser_;
    };

    [[nodiscard]] std::string_view peek(std::size_t ahead = 0) const;
    [[nodiscard]] Location where() const;
    bool accept(std::string_view text);
    void expect(std::string_view text);
    std::string read_name();
    [[noreturn]] void unexpected(std::string_view wanted) const;
    static Node make(Node::Kind kind, std::string text, int line) { return {kind, std::move(text), line}; }
    template <class... Children>
    [[nodiscard]] Node make(Node::Kind kind, std::string text, int line, Node first, Children... rest) const {
        Node node = make(kind, std::move(text), line);
        adopt(node, std::move(first));
        (adopt(node, std::move(rest)), ...);
        return node;
    }
    void adopt(Node& parent, Node child) const;

    [[nodiscard]] bool at_type(std::size_t ahead = 0) const;
    Declaration read_type();
    Declaration read_declarator(Declaration base);
    void read_record();
    void read_enum();
    void read_function(Declaration result, const Location& start);
    void define_constant(Declaration declared, Node value);

    Node read_statement();
    Node read_block();
    Node read_simple_statement();
    Node read_loop();
    Node read_initialiser();
    Node read_expression();
    Node read_binary(int level);
    Node read_prefix();
    Node read_postfix();
    Node read_primary();
    Node read_list(Node node, std::string_view closer);

    const std::vector<Token>& tokens_;
    std::string source_;
    Author author_;
    Scope& scope_;
    std::size_t at_ = 0;
    int nesting_ = 0;
    int loops_ = 0;
};

}  // namespace shoal::compiler
