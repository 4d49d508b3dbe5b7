// Parsed rules. Types, constants and functions are bound as they are read, so nothing can recurse.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "core/error.hpp"
#include "sim/compiler/tokens.hpp"
#include "sim/compiler/types.hpp"

namespace shoal::compiler {

struct Declaration {
    TypePtr type;
    bool is_const = false;
    bool is_pointer = false;
    std::string name = {};

    /// As in "const Bird*".
    [[nodiscard]] std::string type_text() const {
        return (is_const ? "const " : "") + type->name + (is_pointer ? "*" : "");
    }
};

struct Function;
using Overloads = std::vector<std::shared_ptr<const Function>>;

struct Node {
    enum class Kind {
        // Expressions. `text` is the literal, the name or the operator.
        literal,
        name,
        member,
        index,
        call,
        cast,
        braces,
        prefix,
        postfix,
        binary,
        conditional,
        assignment,
        // Statements.
        nothing,
        block,
        declarations,
        declaration,
        branch,  ///< condition, then, else
        loop,    ///< start, condition, step, body
        jump,    ///< `text` is return, break or continue
    };

    Kind kind = Kind::nothing;
    std::string text = {};
    int line = 0;
    std::vector<Node> children = {};
    int depth = 1;
    Declaration declared = {};                       ///< the variable, or the type cast to
    Overloads callees = {};                          ///< none for an intrinsic
    std::shared_ptr<const Node> constant = nullptr;  ///< what a name means unless a local hides it
};

struct Function {
    Declaration result;  ///< holds the function's name too
    std::vector<Declaration> parameters;
    Node body;
    Location where;
    bool is_users = false;
};

/// What the text so far has declared.
struct Scope {
    std::map<std::string, TypePtr> types;
    std::map<std::string, std::shared_ptr<const Node>> constants;
    std::map<std::string, Overloads> functions;
};

/// The keys of one of a scope's maps that a user may name.
template <class Map>
std::vector<std::string> public_names(const Map& declared) {
    std::vector<std::string> names;
    for (const auto& [name, meaning] : declared) {
        if (!name.starts_with("sh_")) names.push_back(name);
    }
    return names;
}

/// A scope with the basic types alone.
Scope basic_scope();

enum class Author { shoal, user };

/// Adds the text's declarations to `scope`. Names that start with `sh_` are Shoal's alone. A user's function
/// or constant hides the library's of the same name, so that the library can grow without breaking a model.
void parse(const std::vector<Token>& tokens, const std::string& source, Author author, Scope& scope);

/// Whether the language, or Shoal, has its own use for a name.
bool is_reserved(std::string_view name);

}  // namespace shoal::compiler
