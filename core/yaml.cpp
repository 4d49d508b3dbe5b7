#include "core/yaml.hpp"

#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>
#include <sstream>

#include "core/text.hpp"

namespace shoal::yaml {
namespace {

using NodeKind = Node::Kind;

/// A finished node, with its size and depth once aliases are expanded.
struct Built {
    NodePtr node;
    std::size_t nodes = 1;
    std::size_t depth = 1;
};

/// Builds the tree from yaml-cpp's events, because its own tree drops repeated keys and has no limits.
class Builder : public YAML::EventHandler {
public:
    Builder(std::string_view text, std::string source, bool numbered)
        : text_(text), source_(std::move(source)), numbered_(numbered), root_(make(NodeKind::null, {})) {}

    [[nodiscard]] NodePtr root() const { return root_; }
    [[nodiscard]] Location place(const YAML::Mark& mark) const { return {source_, numbered_ ? mark.line + 1 : 0}; }

    void OnDocumentStart(const YAML::Mark& /*mark*/) override {}
    void OnDocumentEnd() override {}
    void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
        auto node = make(NodeKind::null, mark);
        // An absent value is marked at whatever follows it; its key is the place to point at.
        if (!open_.empty() && open_.back().key) node->where = open_.back().key->where;
        add({node}, anchor);
    }

    void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
        const auto found = anchors_.find(anchor);
        if (found == anchors_.end()) refuse_at(place(mark), "an alias cannot be used inside its own anchor");
        add(found->second, YAML::NullAnchor);
    }

    void OnScalar(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                  const std::string& value) override {
        auto node = make(NodeKind::scalar, mark);
        try {
            (void)quoted(value);
        } catch (const nlohmann::json::type_error&) {
            refuse_at(node->where, "this is not UTF-8 text; save the file with the UTF-8 encoding");
        }
        node->text = value;
        const auto at = static_cast<std::size_t>(mark.pos);
        node->follows_bare_comma = all_digits(value) && at >= 2 && at < text_.size() && text_[at - 1] == ',' &&
                                   all_digits(text_.substr(at - 2, 1));
        add({node}, anchor);
    }

    void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                         YAML::EmitterStyle::value /*style*/) override {
        open(NodeKind::list, mark, anchor);
    }
    void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                    YAML::EmitterStyle::value /*style*/) override {
        open(NodeKind::map, mark, anchor);
    }
    void OnSequenceEnd() override { close(); }
    void OnMapEnd() override { close(); }

private:
    struct Open {
        std::shared_ptr<Node> node;
        YAML::anchor_t anchor = YAML::NullAnchor;
        std::size_t nodes = 1;
        std::size_t depth = 1;
        NodePtr key;  ///< read, and waiting for its value
        std::map<std::string, int> line_of_key;
        std::vector<NodePtr> merged;
    };

    [[nodiscard]] std::shared_ptr<Node> make(NodeKind kind, const YAML::Mark& mark) const {
        auto node = std::make_shared<Node>();
        node->kind = kind;
        node->where = place(mark);
        return node;
    }

    static void check_depth(std::size_t depth, const Location& where) {
        if (depth > max_depth) refuse_at(where, "nested more than {} levels deep", max_depth);
    }

    void open(NodeKind kind, const YAML::Mark& mark, YAML::anchor_t anchor) {
        check_depth(open_.size() + 1, place(mark));
        Open& opened = open_.emplace_back();
        opened.node = make(kind, mark);
        opened.anchor = anchor;
    }

    void close() {
        Open done = std::move(open_.back());
        open_.pop_back();
        for (const NodePtr& defaults : done.merged) {
            for (const Entry& entry : defaults->map("'<<'")) {
                if (done.line_of_key.emplace(lower(entry.key), 0).second) done.node->entries.push_back(entry);
            }
        }
        add({done.node, done.nodes, done.depth}, done.anchor);
    }

    void add(const Built& built, YAML::anchor_t anchor) {
        if (anchor != YAML::NullAnchor) anchors_[anchor] = built;
        if (open_.empty()) {
            root_ = built.node;
            return;
        }
        Open& parent = open_.back();
        parent.nodes += built.nodes;
        parent.depth = std::max(parent.depth, built.depth + 1);
        check_depth(parent.depth, parent.node->where);
        if (parent.nodes > max_nodes) {
            refuse_at(parent.node->where, "more than {} values, with aliases expanded", max_nodes);
        }
        if (parent.node->is(NodeKind::list)) {
            parent.node->items.push_back(built.node);
        } else if (parent.key) {
            add_entry(parent, *std::exchange(parent.key, nullptr), built.node);
        } else {
            parent.key = built.node;
        }
    }

    static void add_entry(Open& parent, const Node& key, const NodePtr& value) {
        const std::string& name = key.scalar("a key");
        std::vector<Entry>& entries = parent.node->entries;
        if (key.follows_bare_comma && value->is(NodeKind::null) && !entries.empty()) {
            const Entry& before = entries.back();
            refuse_at(key.where, "{}: {} has a comma; write decimals with a point, and no thousands separator",
                      before.key, quote(before.value->text + "," + name));
        }
        if (name == "<<") {
            const std::vector<NodePtr> maps = value->is(NodeKind::list) ? value->items : std::vector{value};
            parent.merged.insert(parent.merged.end(), maps.begin(), maps.end());
            return;
        }
        const auto [first, is_new] = parent.line_of_key.emplace(lower(name), key.where.line);
        if (!is_new) {
            refuse_at(key.where, "duplicate key {}; it is first given on line {}", quote(name), first->second);
        }
        entries.push_back({name, key.where, value});
    }

    std::string_view text_;
    std::string source_;
    bool numbered_;
    NodePtr root_;
    std::vector<Open> open_;
    std::map<YAML::anchor_t, Built> anchors_;
};

/// yaml-cpp reports a tab or a no-break space as something else further on, or misreads the nesting.
void refuse_false_spaces(std::string_view text, const std::string& source) {
    int number = 0;
    for (const std::string_view line : split(text, '\n')) {
        ++number;
        const std::size_t content = line.find_first_not_of(" \t");
        if (content == std::string_view::npos || line[content] == '#') continue;
        if (line.find('\t') < content)
            refuse_at({source, number}, "this line is indented with a tab; YAML needs spaces");
        const std::size_t no_break = line.find("\u00A0");
        if (no_break == content || (no_break > 0 && no_break == line.find(':') + 1)) {
            refuse_at({source, number}, "this line has a no-break space where YAML needs a plain one");
        }
    }
}

NodePtr parse_text(std::string_view bytes, const std::string& source, bool numbered) {
    if (bytes.size() > max_file_bytes) refuse_at({source}, "larger than {} bytes", max_file_bytes);
    const std::string text = clean_text(bytes, source);
    refuse_false_spaces(text, source);
    Builder builder(text, source, numbered);
    Builder rest(text, source, numbered);
    try {
        std::istringstream stream(text);
        YAML::Parser parser(stream);
        parser.HandleNextDocument(builder);
        if (parser.HandleNextDocument(rest) && (!rest.root()->is(NodeKind::null) || parser)) {
            refuse_at(rest.root()->where, "malformed YAML: more follows the end of the first document");
        }
    } catch (const YAML::Exception& error) {
        refuse_at(builder.place(error.mark), "malformed YAML: {}", error.msg);
    }
    return builder.root();
}

std::string describe(const Node& node) {
    if (node.is(NodeKind::scalar)) return quote(node.text);
    if (node.is(NodeKind::null)) return "nothing";
    return node.is(NodeKind::list) ? "a list" : "keys and values";
}

}  // namespace

const std::string& Node::scalar(std::string_view what) const {
    if (!is(NodeKind::scalar)) refuse_at(where, "{}: expected a single value, got {}", what, describe(*this));
    return text;
}

const std::vector<NodePtr>& Node::list(std::string_view what) const {
    if (!is(NodeKind::list) && !is(NodeKind::null)) {
        refuse_at(where, "{}: expected a list such as [a, b], got {}", what, describe(*this));
    }
    return items;
}

const std::vector<Entry>& Node::map(std::string_view what) const {
    if (!is(NodeKind::map) && !is(NodeKind::null)) {
        refuse_at(where, "{}: expected 'key: value' entries, with a space after the colon, got {}", what,
                  describe(*this));
    }
    return entries;
}

const Node* Node::find(std::string_view key) const {
    for (const Entry& entry : entries) {
        if (same_ignoring_case(entry.key, key)) return entry.value.get();
    }
    return nullptr;
}

const Node& Node::require(std::string_view key, std::string_view what) const {
    const Node* const found = find(key);
    if (found == nullptr) refuse_at(where, "{}: the key '{}' is missing", what, key);
    return *found;
}

void Node::allow_only(const std::vector<std::string>& keys, std::string_view what) const {
    for (const Entry& entry : map(what)) {
        if (std::ranges::find(keys, lower(entry.key)) == keys.end()) {
            refuse_at(entry.where, "{}: unknown key {}; {}", what, quote(entry.key), suggest(entry.key, keys));
        }
    }
}

NodePtr parse(std::string_view bytes, const std::string& source) {
    return parse_text(bytes, source, true);
}

NodePtr parse_argument(std::string_view text, const std::string& source) {
    return parse_text(text, source, false);
}

std::string quoted(const std::string& text) {
    return nlohmann::json(text).dump();  // a JSON string is a YAML string
}

}  // namespace shoal::yaml
