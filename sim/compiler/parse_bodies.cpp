#include <algorithm>
#include <array>

#include "core/text.hpp"
#include "sim/compiler/lower.hpp"
#include "sim/compiler/parser.hpp"

namespace shoal::compiler {
namespace {

using NodeKind = Node::Kind;

/// C's precedence, loosest first; -1 for anything else.
int level_of(std::string_view symbol) {
    static const std::map<std::string_view, int> levels = {
        {"||", 0}, {"&&", 1}, {"|", 2},  {"^", 3},  {"&", 4}, {"==", 5}, {"!=", 5}, {"<", 6}, {">", 6},
        {"<=", 6}, {">=", 6}, {"<<", 7}, {">>", 7}, {"+", 8}, {"-", 8},  {"*", 9},  {"/", 9}, {"%", 9}};
    const auto found = levels.find(symbol);
    return found == levels.end() ? -1 : found->second;
}

bool is_one_of(std::string_view symbol, std::initializer_list<std::string_view> symbols) {
    return std::ranges::find(symbols, symbol) != symbols.end();
}

}  // namespace

Node Parser::read_block() {
    Node block = make(NodeKind::block, "", where().line);
    expect("{");
    while (!accept("}")) {
        if (peek().empty()) refuse_at({source_, block.line}, "this '{{' is never closed");
        adopt(block, read_statement());
    }
    return block;
}

Node Parser::read_statement() {
    const Nested nested(*this);
    const int line = where().line;
    if (peek() == "{") return read_block();
    if (peek() == "for" || peek() == "while") return read_loop();
    if (accept("if")) {
        expect("(");
        Node branch = make(NodeKind::branch, "", line, read_expression());
        expect(")");
        adopt(branch, read_statement());
        adopt(branch, accept("else") ? read_statement() : Node{});
        return branch;
    }
    if (!is_one_of(peek(), {"return", "break", "continue"})) return read_simple_statement();
    Node jump = make(NodeKind::jump, tokens_[at_++].text, line);
    if (jump.text != "return" && loops_ == 0) refuse_at({source_, line}, "'{}' is not in a loop", jump.text);
    if (jump.text == "return" && peek() != ";") adopt(jump, read_initialiser());
    expect(";");
    return jump;
}

/// Declarations, an expression or nothing, with its semicolon.
Node Parser::read_simple_statement() {
    Node statement;
    if ((at_type() && peek(1) != "(") || (is_identifier(peek()) && is_identifier(peek(1)))) {
        statement = make(NodeKind::declarations, "", where().line);
        const Declaration base = read_type();
        do {
            Node variable = make(NodeKind::declaration, "", where().line);
            variable.declared = read_declarator(base);
            if (accept("=")) adopt(variable, read_initialiser());
            adopt(statement, std::move(variable));
        } while (accept(","));
    } else if (peek() != ";") {
        statement = read_expression();
    }
    expect(";");
    return statement;
}

Node Parser::read_loop() {
    Node loop = make(NodeKind::loop, "", where().line);
    const bool counted = tokens_[at_++].text == "for";
    expect("(");
    adopt(loop, counted ? read_simple_statement() : Node{});
    adopt(loop, counted && peek() == ";" ? make(NodeKind::literal, "true", loop.line) : read_expression());
    if (counted) expect(";");
    adopt(loop, counted && peek() != ")" ? read_expression() : Node{});
    expect(")");
    ++loops_;
    adopt(loop, read_statement());
    --loops_;
    return loop;
}

Node Parser::read_initialiser() {
    const Nested nested(*this);
    const int line = where().line;
    return accept("{") ? read_list(make(NodeKind::braces, "", line), "}") : read_expression();
}

Node Parser::read_list(Node node, std::string_view closer) {
    while (!accept(closer)) {
        adopt(node, read_initialiser());
        if (peek() != closer && !accept(",")) unexpected(fmt::format("',' or '{}'", closer));
    }
    return node;
}

Node Parser::read_expression() {
    const Nested nested(*this);
    Node left = read_binary(0);
    const int line = where().line;
    if (accept("?")) {
        Node chosen = read_expression();
        expect(":");
        return make(NodeKind::conditional, "", line, std::move(left), std::move(chosen), read_expression());
    }
    if (!is_one_of(peek(), {"=", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<=", ">>="})) return left;
    std::string operation = tokens_[at_++].text;
    operation.pop_back();
    return make(NodeKind::assignment, std::move(operation), line, std::move(left), read_initialiser());
}

Node Parser::read_binary(int level) {
    Node left = read_prefix();
    for (int next = 0; (next = level_of(peek())) >= level;) {
        const Token& operation = tokens_[at_++];
        left = make(NodeKind::binary, operation.text, operation.line, std::move(left), read_binary(next + 1));
    }
    return left;
}

Node Parser::read_prefix() {
    const Nested nested(*this);
    const int line = where().line;
    if (is_one_of(peek(), {"-", "+", "!", "~", "*", "&", "++", "--"})) {
        std::string operation = tokens_[at_++].text;
        return make(NodeKind::prefix, std::move(operation), line, read_prefix());
    }
    if (peek() != "(" || !at_type(1) || peek(2) != ")") return read_postfix();
    expect("(");
    const Declaration type = read_type();
    expect(")");
    Node cast = make(NodeKind::cast, "", line, peek() == "{" ? read_initialiser() : read_prefix());
    cast.declared = type;
    return cast;
}

Node Parser::read_postfix() {
    for (Node node = read_primary();;) {
        const int line = where().line;
        if (peek() == "++" || peek() == "--") {
            node = make(NodeKind::postfix, tokens_[at_++].text, line, std::move(node));
        } else if (accept("[")) {
            node = make(NodeKind::index, "", line, std::move(node), read_expression());
            expect("]");
        } else if (accept("->")) {
            node = make(NodeKind::member, read_name(), line, make(NodeKind::prefix, "*", line, std::move(node)));
        } else if (accept(".")) {
            node = make(NodeKind::member, read_name(), line, std::move(node));
        } else {
            return node;
        }
    }
}

Node Parser::read_primary() {
    const int line = where().line;
    if (accept("(")) {
        Node inner = read_expression();
        expect(")");
        return inner;
    }
    if (is_one_of(peek(), {"true", "false"}) || (!peek().empty() && tokens_[at_].kind == Token::Kind::number)) {
        return make(NodeKind::literal, tokens_[at_++].text, line);
    }
    if (at_type() && peek(1) == "(") {  // vec2(x, y) or float(n)
        Node cast = make(NodeKind::cast, "", line);
        cast.declared = read_type();
        expect("(");
        Node list = read_list(make(NodeKind::braces, "", line), ")");
        adopt(cast, list.children.size() == 1 ? std::move(list.children.front()) : std::move(list));
        return cast;
    }
    if (!is_identifier(peek())) unexpected("a value");
    Node node = make(NodeKind::name, read_name(), line);
    if (!accept("(")) {
        const auto constant = scope_.constants.find(node.text);
        if (constant != scope_.constants.end()) node.constant = constant->second;
        return node;
    }
    node.kind = NodeKind::call;
    if (const auto found = scope_.functions.find(node.text); found != scope_.functions.end()) {
        node.callees = found->second;
    } else if (!is_intrinsic(node.text)) {
        refuse_at({source_, line}, "{} is neither in the library nor defined above; {}", quote(node.text),
                  suggest(node.text, public_names(scope_.functions)));
    }
    return read_list(std::move(node), ")");
}

}  // namespace shoal::compiler
