// Reads model.yaml.

#include <algorithm>
#include <climits>
#include <set>

#include "core/hash.hpp"
#include "core/text.hpp"
#include "sim/compiler/syntax.hpp"
#include "sim/language/hooks.hpp"
#include "sim/model.hpp"

namespace shoal {
namespace {

using yaml::Node;
using Kind = Option::Kind;

constexpr std::size_t longest_name = 48;
constexpr int longest_array = 256;
constexpr std::size_t max_words = 1024;  ///< in one struct
constexpr std::size_t max_phases = 64;

const Node& or_empty(const Node* node) {
    static const Node empty;
    return node != nullptr ? *node : empty;
}

std::string read_choice(const Node& node, const std::string& key, std::vector<std::string> choices) {
    return std::get<std::string>(read_value({key, Kind::choice, "", 0, 0, "", std::move(choices)}, node));
}

std::string text_of(const Node& parent, const std::string& key) {
    const Node& node = or_empty(parent.find(key));
    return node.is(Node::Kind::null) ? "" : node.scalar(key);
}

bool read_flag(const Node& parent, const std::string& key) {
    const Node* node = parent.find(key);
    return node != nullptr && read_choice(*node, key, {"true", "false"}) == "true";
}

/// Names that must differ from each other, whatever their letter case. They go into code and CSV headers.
class Scope {
public:
    Scope(std::initializer_list<std::string> taken) : taken_(taken) {}

    const std::string& claim(const std::string& name, const Location& where) {
        if (!is_identifier(name) || name.size() > longest_name) {
            refuse_at(where, "{} is not a name: use up to {} letters, digits and '_', with a letter first", quote(name),
                      longest_name);
        }
        if (compiler::is_reserved(name)) refuse_at(where, "{} is reserved; choose another name", quote(name));
        if (!taken_.insert(lower(name)).second) refuse_at(where, "the name {} is already in use", quote(name));
        return name;
    }

private:
    std::set<std::string> taken_;
};

Field read_type(const std::string& name, const Node& node) {
    const std::string text = lower(node.scalar(name));
    const std::size_t bracket = text.ends_with(']') ? text.find('[') : std::string::npos;
    const std::vector<std::string> types = {"float", "int", "vec2", "vec3"};  // in the order of Field::Type
    const auto type = std::ranges::find(types, trim(std::string_view(text).substr(0, bracket)));
    if (type == types.end()) refuse_at(node.where, "{}: unknown type {}; {}", name, quote(text), suggest(text, types));
    Field field{name, static_cast<Field::Type>(type - types.begin())};
    if (bracket != std::string::npos) {
        const auto length = read_integer(text.substr(bracket + 1, text.size() - bracket - 2), node.where, name);
        if (length < 1 || length > longest_array) {
            refuse_at(node.where, "{}: an array holds from 1 to {} values", name, longest_array);
        }
        field.length = static_cast<int>(length);
    }
    return field;
}

/// An output may have a range and a default in place of a bare type.
Field read_field(const std::string& name, const Node& node, bool is_output) {
    if (!is_output || !node.is(Node::Kind::map)) return read_type(name, node);
    node.allow_only({"type", "min", "max", "default"}, name);
    Field field = node.find("type") != nullptr ? read_type(name, *node.find("type")) : Field{name};
    const auto number = [&](const std::string& key, double min, double max, float otherwise) {
        const Node* const given = node.find(key);
        return given != nullptr
                   ? std::get<float>(read_value({name + "." + key, Kind::real, 0.0F, min, max, ""}, *given))
                   : otherwise;
    };
    const float low = number("min", -1e30, 1e30, -1);
    const float high = number("max", -1e30, 1e30, 1);
    if (low > high) refuse_at(node.where, "{}: min ({}) is above max ({})", name, low, high);
    field.range = {low, high};
    field.fallback = number("default", low, high, 0.5F * (low + high));
    return field;
}

/// Either a list of names, all floats, or names with their types.
Fields read_fields(const Node& parent, const std::string& key, Scope& scope) {
    const Node& node = or_empty(parent.find(key));
    Fields fields;
    std::size_t words = 0;
    const auto add = [&](Field field, const Location& where) {
        scope.claim(field.name, where);
        const std::vector<Word> parts = words_of({field});
        if ((words += parts.size()) > max_words) refuse_at(where, "{}: more than {} numbers", key, max_words);
        for (const Word& part : parts) {
            if (part.column != field.name) scope.claim(part.column, where);
        }
        fields.push_back(std::move(field));
    };
    if (node.is(Node::Kind::list)) {
        for (const yaml::NodePtr& item : node.items) add({item->scalar(key)}, item->where);
    } else {
        for (const yaml::Entry& entry : node.map(key))
            add(read_field(entry.key, *entry.value, key == "outputs"), entry.where);
    }
    return fields;
}

Fields read_fields(const Node& parent, const std::string& key) {
    Scope scope{};
    return read_fields(parent, key, scope);
}

Option read_choice_param(const std::string& name, const Node& node) {
    node.allow_only({"choices", "default", "help"}, name);
    Option option{name, Kind::choice, "", 0, 0, text_of(node, "help")};
    Scope scope{};
    for (const yaml::NodePtr& item : node.find("choices")->list("choices")) {
        option.choices.push_back(scope.claim(item->scalar("choices"), item->where));
    }
    option.fallback = read_value(option, node.require("default", name));
    return option;
}

Option read_param(const std::string& name, const Node& node) {
    if (name != "steps" && node.find("choices") != nullptr) return read_choice_param(name, node);
    const bool bare = node.is(Node::Kind::scalar);
    if (!bare) node.allow_only({"type", "default", "min", "max", "help", "choices"}, name);
    Option option{name, Kind::real, 0.0F, -Option::unbounded, Option::unbounded, ""};
    const Node* type = node.find("type");
    if (name == "steps" || (type != nullptr && read_choice(*type, name + ".type", {"float", "int"}) == "int")) {
        option = {name, Kind::integer, std::int64_t{0}, INT_MIN, INT_MAX, ""};
    }
    const auto bound = [&](const char* key, double otherwise) {
        const Node* given = node.find(key);
        // Through the text, so that a bound of 0.1 is shown as 0.1.
        return given != nullptr ? std::stod(value_text(read_value(option, *given))) : otherwise;
    };
    option.min = bound("min", option.min);
    option.max = bound("max", option.max);
    option.fallback = read_value(option, bare ? node : node.require("default", name));
    option.help = text_of(node, "help");
    return option;
}

class Reader {
public:
    explicit Reader(Model& model) : model_(model) {}

    void read(const Node& root) {
        root.allow_only(
            {"description", "space", "params", "world", "species", "setup", "step", "finish", "objectives", "metrics"},
            "the model");
        model_.description = text_of(root, "description");
        read_world(root);
        read_space(root.require("space", "the model"));
        const Node& species = root.require("species", "the model");
        for (const yaml::Entry& entry : species.map("species")) read_species(entry);
        if (model_.species.empty()) refuse_at(species.where, "species: a model needs at least one");
        model_.setup = read_phases(or_empty(root.find("setup")), "setup");
        model_.step = read_phases(root.require("step", "the model"), "step");
        model_.finish = read_phases(or_empty(root.find("finish")), "finish");
    }

private:
    void read_world(const Node& root) {
        Scope scope{"step"};
        const Node& params = root.require("params", "the model");
        for (const yaml::Entry& entry : params.map("params")) {
            model_.params.push_back(read_param(scope.claim(entry.key, entry.where), *entry.value));
        }
        narrow(param("steps", params.where, "an episode's length"), 1, max_steps, params.where);

        Scope columns{"run",  "seed",   "case",    "species", "generation", "generations", "best",
                      "mean", "median", "invalid", "heldout", "status",     "fitness"};
        const auto add_metric = [&](const yaml::Entry& entry, std::string help) {
            model_.metrics.push_back(columns.claim(entry.key, entry.where));
            model_.metric_help[entry.key] = std::move(help);
        };
        const Node& objectives = root.require("objectives", "the model");
        for (const yaml::Entry& goal : objectives.map("objectives")) {
            const std::string way =
                read_choice(*goal.value, goal.key, {"maximise", "minimise", "maximize", "minimize"});
            if (!model_.objectives.empty()) add_metric(goal, "An objective, to " + way + ".");
            model_.objectives.push_back({scope.claim(goal.key, goal.where), way.starts_with("max")});
        }
        if (model_.objectives.empty())
            refuse_at(objectives.where, "objectives: expected one, such as {{fitness: maximise}}");
        const Node& metrics = or_empty(root.find("metrics"));
        for (const yaml::Entry& entry : metrics.map("metrics")) {
            add_metric(entry, text_of(metrics, scope.claim(entry.key, entry.where)));
        }
        model_.world_state = read_fields(root, "world", scope);
    }

    Option& param(const std::string& name, const Location& where, std::string_view what) {
        std::vector<std::string> known;
        for (Option& option : model_.params) {
            if (option.key == name) return option;
            known.push_back(option.key);
        }
        refuse_at(where, "{}: there is no parameter {}; {}", what, quote(name), suggest(name, known));
    }

    /// A parameter's use may allow less than its declaration does.
    static void narrow(Option& option, double min, double max, const Location& where) {
        option.min = std::max(option.min, min);
        option.max = std::min(option.max, max);
        read_value(option, {Node::Kind::scalar, where, value_text(option.fallback), {}, {}});
    }

    Quantity read_quantity(const Node& node, const std::string& what, Kind kind, double min, double max) {
        const std::string& text = node.scalar(what);
        if (!is_identifier(text)) {
            return *parse_real(value_text(read_value({what, kind, 0.0F, min, max, ""}, node)));
        }
        Option& option = param(text, node.where, what);
        if (option.kind != kind && option.kind != Kind::integer) {
            refuse_at(node.where, "{}: the parameter {} needs 'type: {}'", what, quote(text),
                      kind == Kind::real ? "float" : "int");
        }
        narrow(option, min, max, node.where);
        return text;
    }

    void read_space(const Node& node) {
        node.allow_only({"dimensions", "boundary", "size"}, "space");
        Space& space = model_.space;
        if (const Node* dimensions = node.find("dimensions")) {
            space.dimensions = std::stoi(read_choice(*dimensions, "space.dimensions", {"2", "3"}));
        }
        const std::string boundary =
            read_choice(node.require("boundary", "space"), "space.boundary", {"open", "periodic", "walled"});
        if (boundary == "open") {
            if (const Node* size = node.find("size")) refuse_at(size->where, "space.size: open space has no size");
            return;
        }
        space.boundary = boundary == "periodic" ? Space::Boundary::periodic : Space::Boundary::walled;
        const Node& size = node.require("size", "space");
        const auto axes = static_cast<std::size_t>(space.dimensions);
        const bool per_axis = size.is(Node::Kind::list);
        if (per_axis && size.items.size() != axes) refuse_at(size.where, "space.size: expected {} sides", axes);
        for (std::size_t axis = 0; axis < axes; ++axis) {
            space.size[axis] = read_quantity(per_axis ? *size.items[axis] : size, "space.size", Kind::real, 1e-9, 1e9);
        }
    }

    void claim_types(const std::string& name, std::initializer_list<const char*> suffixes, const Location& where) {
        Scope{}.claim(name, where);
        for (const char* suffix : suffixes) types_.claim(type_name(name, suffix), where);
    }

    void read_size(const Node& node, Species& species) {
        const auto read_count = [&](const Node& given, const char* key) {
            return read_quantity(given, species.name + key, Kind::integer, 1, max_agents);
        };
        const Node* const grid = node.find("grid");
        if (grid == nullptr) {
            species.count = read_count(node.require("count", species.name), ".count");
            return;
        }
        if (node.find("count") != nullptr || grid->list("grid").size() != 2) {
            refuse_at(grid->where, "grid: expected [columns, rows], in place of a count");
        }
        if (model_.space.dimensions != 2 || model_.space.boundary == Space::Boundary::open) {
            refuse_at(grid->where, "grid: a grid covers a periodic or walled space of two dimensions");
        }
        species.grid = {read_count(*grid->items[0], ".grid"), read_count(*grid->items[1], ".grid")};
    }

    static void read_inbox(const yaml::Entry& entry, Species& species) {
        const bool lowest = read_choice(*entry.value, entry.key, {"sum", "lowest"}) == "lowest";
        const auto field = std::ranges::find(species.state, entry.key, &Field::name);
        if (field == species.state.end() || field->length > 0 || field->name == "alive" ||
            (field->type != Field::Type::integer && (lowest || field->type != Field::Type::real))) {
            refuse_at(entry.where, "receives: {} must be a state field of type {}", quote(entry.key),
                      lowest ? "int" : "float or int");
        }
        species.inboxes.push_back(
            {entry.key, lowest, fmt::format("{}_{}_{}", species.name, lowest ? "claim" : "add", entry.key)});
    }

    void read_species(const yaml::Entry& entry) {
        if (model_.species.size() == max_species) refuse_at(entry.where, "more than {} species", max_species);
        claim_types(entry.key, {"", "Inputs", "Outputs"}, entry.where);
        const Node& node = *entry.value;
        node.allow_only({"count", "grid", "mortal", "state", "tallies", "receives", "inputs", "outputs", "objective"},
                        entry.key);

        Species& species = model_.species.emplace_back();
        species.name = entry.key;
        read_size(node, species);
        if (const Node* objective = node.find("objective")) {
            const std::vector<std::string> names = names_of(model_.objectives);
            species.objective = static_cast<std::size_t>(
                std::ranges::find(names, read_choice(*objective, "objective", names)) - names.begin());
        }
        species.mortal = read_flag(node, "mortal");
        species.state = {{"position", model_.space.dimensions == 2 ? Field::Type::vec2 : Field::Type::vec3}};
        if (species.mortal) species.state.push_back({"alive", Field::Type::integer});
        Scope scope{"id", "position", "alive", "x", "y", "z", "step", "species", "agent"};
        for (Field& field : read_fields(node, "state", scope)) species.state.push_back(std::move(field));
        species.tallies = read_fields(node, "tallies", scope);
        for (const yaml::Entry& inbox : or_empty(node.find("receives")).map("receives")) read_inbox(inbox, species);
        species.inputs = read_fields(node, "inputs");
        species.outputs = read_fields(node, "outputs");
        for (const Fields* fields : {&species.inputs, &species.outputs}) {
            if (std::ranges::count(*fields, Field::Type::integer, &Field::type) > 0) {
                refuse_at(node.where, "{}: a controller's inputs and outputs cannot be of type int", entry.key);
            }
        }
    }

    [[nodiscard]] std::size_t find_species(const std::string& name, const Location& where) const {
        std::vector<std::string> known;
        for (const Species& species : model_.species) {
            if (species.name == name) return known.size();
            known.push_back(species.name);
        }
        refuse_at(where, "there is no species {}; {}", quote(name), suggest(name, known));
    }

    AgentPhase read_agent_phase(const Node& node, const Node& species, const std::string& name) {
        node.allow_only({"phase", "species", "sees", "seen", "controller", "serial", "until_stable"}, name);
        AgentPhase phase;
        phase.species = find_species(species.scalar("species"), species.where);
        for (const yaml::Entry& entry : or_empty(node.find("sees")).map("sees")) {
            Sight& sight = phase.sees.emplace_back();
            sight.species = find_species(entry.key, entry.where);
            if (same_ignoring_case(entry.value->scalar("sees"), "all")) continue;
            sight.within = read_quantity(*entry.value, "sees." + entry.key, Kind::real, 0, Option::unbounded);
        }
        phase.seen = read_fields(node, "seen");
        phase.serial = read_flag(node, "serial");
        phase.until_stable = read_flag(node, "until_stable");
        phase.thinks = read_flag(node, "controller");
        if (phase.thinks && !model_.species[phase.species].has_controller()) {
            refuse_at(node.where, "{}: a controller needs the species to declare 'outputs'", name);
        }
        return phase;
    }

    [[nodiscard]] WorldPhase read_world_phase(const Node& node, const std::string& name) const {
        node.allow_only({"phase", "species", "over", "sums"}, name);
        WorldPhase phase;
        phase.sums = read_fields(node, "sums");
        if (!phase.sums.empty() || node.find("over") != nullptr) {
            const Node& over = node.require("over", name);
            phase.over = find_species(over.scalar("over"), over.where);
            (void)node.require("sums", name);
        }
        return phase;
    }

    std::vector<Phase> read_phases(const Node& list, const std::string& what) {
        if (list.list(what).size() > max_phases) refuse_at(list.where, "{}: more than {} phases", what, max_phases);
        std::vector<Phase> phases;
        for (const yaml::NodePtr& node : list.items) {
            (void)node->map(what);
            const std::string& name = node->require("phase", what).scalar("phase");
            claim_types(name, {"Seen", "Sums"}, node->where);
            if (const Node* species = node->find("species")) {
                phases.push_back({name, node->where, read_agent_phase(*node, *species, name)});
            } else {
                phases.push_back({name, node->where, read_world_phase(*node, name)});
            }
        }
        return phases;
    }

    Model& model_;
    Scope types_{"world", "random"};
};

void add_to_hash(Hasher& hasher, const Node& node) {
    hasher.add("(" + node.text);
    for (const yaml::NodePtr& item : node.items) add_to_hash(hasher, *item);
    for (const yaml::Entry& entry : node.entries) {
        hasher.add(entry.key + ":");
        add_to_hash(hasher, *entry.value);
    }
    hasher.add(")");
}

std::string hash_of(const Model& model, const Node& root) {
    Hasher hasher;
    for (const char* key : {"space", "world", "species", "setup", "step", "finish", "objectives"}) {
        add_to_hash(hasher, or_empty(root.find(key)));
    }
    for (const Word& word : words_of(model.world_fields())) {
        hasher.add(word.member + (word.is_integer ? ":int " : ":float "));
    }
    for (const Option& param : model.params) {
        for (const std::string& choice : param.choices) hasher.add(param.key + "=" + choice + " ");
    }
    for (const Token& token : model.rules) hasher.add(token.text + " ");
    return hasher.hex();
}

}  // namespace

std::shared_ptr<const Model> read_model(ModelFiles files) {
    const std::filesystem::path folder = files.folder;
    const std::string description_path = (folder / "model.yaml").string();
    const std::string rules_path = (folder / "rules.h").string();
    files.description = clean_text(files.description, description_path);
    files.rules = clean_text(files.rules, rules_path);

    auto model = std::make_shared<Model>();
    const yaml::NodePtr root = yaml::parse(files.description, description_path);
    Reader(*model).read(*root);
    model->rules = tokenise(files.rules, rules_path);
    model->rules_path = rules_path;
    bind_hooks(*model);
    model->hash = hash_of(*model, *root);
    model->files = std::move(files);
    return model;
}

}  // namespace shoal
