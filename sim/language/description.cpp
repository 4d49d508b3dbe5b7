// Reads model.yaml.

#include <algorithm>

#include "core/hash.hpp"
#include "core/text.hpp"
#include "sim/language/hooks.hpp"
#include "sim/language/values.hpp"

namespace shoal {
namespace {

using namespace language;
using yaml::Node;
using Kind = Option::Kind;

constexpr std::size_t max_phases = 64;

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

        Scope columns{"run",    "seed",    "case",    "species", "generation", "generations", "best",     "mean",
                      "median", "invalid", "heldout", "status",  "fitness",    "member",      "dominated"};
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

    static std::string read_own_fitness(const Node& node, const Species& species) {
        std::vector<std::string> numbers;
        for (const Fields* fields : {&species.state, &species.tallies}) {
            for (const Field& field : *fields) {
                if (field.length == 0 && field.type <= Field::Type::integer) numbers.push_back(field.name);
            }
        }
        if (numbers.empty()) refuse_at(node.where, "own_fitness: it names a float or int in 'state' or 'tallies'");
        return read_choice(node, "own_fitness", numbers);
    }

    void read_species(const yaml::Entry& entry) {
        if (model_.species.size() == max_species) refuse_at(entry.where, "more than {} species", max_species);
        claim_types(entry.key, {"", "Inputs", "Outputs"}, entry.where);
        const Node& node = *entry.value;
        node.allow_only({"count", "grid", "mortal", "state", "tallies", "receives", "inputs", "outputs", "objective",
                         "own_fitness"},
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
        if (const Node* own = node.find("own_fitness")) species.own_fitness = read_own_fitness(*own, species);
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
