// Strict YAML: an immutable tree in which every node knows its line.
#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/error.hpp"

namespace shoal::yaml {

constexpr std::size_t max_file_bytes = std::size_t{256} << 10;
constexpr std::size_t max_depth = 32;
constexpr std::size_t max_nodes = 200'000;  ///< with every alias expanded

struct Node;
using NodePtr = std::shared_ptr<const Node>;

struct Entry {
    std::string key;
    Location where;
    NodePtr value;
};

struct Node {
    enum class Kind { null, scalar, list, map };

    Kind kind = Kind::null;
    Location where;
    std::string text;
    std::vector<NodePtr> items;
    std::vector<Entry> entries;
    /// Digits straight after a digit and a comma, as the 15 in `[0,15]`: perhaps a decimal comma.
    bool follows_bare_comma = false;

    [[nodiscard]] bool is(Kind other) const { return kind == other; }

    // Each of these refuses a node of another kind, naming `what` it stands for. Null counts as empty.
    [[nodiscard]] const std::string& scalar(std::string_view what) const;
    [[nodiscard]] const std::vector<NodePtr>& list(std::string_view what) const;
    [[nodiscard]] const std::vector<Entry>& map(std::string_view what) const;

    /// Keys match whatever their letter case.
    [[nodiscard]] const Node* find(std::string_view key) const;
    [[nodiscard]] const Node& require(std::string_view key, std::string_view what) const;
    void allow_only(const std::vector<std::string>& keys, std::string_view what) const;
};

/// Reads one document. Aliases and `<<` merges are resolved; a repeated key is refused.
NodePtr parse(std::string_view bytes, const std::string& source);

/// The same for a value given on the command line, which has no line numbers.
NodePtr parse_argument(std::string_view text, const std::string& source);

/// Any text as a YAML scalar that reads back unchanged.
std::string quoted(const std::string& text);

}  // namespace shoal::yaml
