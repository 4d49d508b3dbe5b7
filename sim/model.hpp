// A model as its two files describe it. It is constant: what changes during an episode lives on a device.
#pragma once

#include <array>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/options.hpp"
#include "core/range.hpp"
#include "sim/compiler/tokens.hpp"

namespace shoal {

constexpr std::size_t max_species = 8;
constexpr int max_agents = 100'000;  ///< of one species in one world
constexpr int max_steps = 100'000'000;

struct Field {
    enum class Type { real, integer, vec2, vec3 };

    std::string name;
    Type type = Type::real;
    int length = 0;      ///< of an array; 0 for a single value
    Range range = {};    ///< of an input or an output
    float fallback = 0;  ///< an output's value under a `vector` controller with no genome
};
using Fields = std::vector<Field>;

/// One 32-bit part of a field.
struct Word {
    std::string member;  ///< as in rules: "heading.x"
    std::string column;  ///< as in CSV files: "heading_x"
    bool is_integer = false;
    Range range = {};
    float fallback = 0;
};
std::vector<Word> words_of(const Fields& fields);

/// A number, or the name of the parameter that holds it.
using Quantity = std::variant<float, std::string>;

struct Space {
    enum class Boundary { open, periodic, walled };

    int dimensions = 2;
    Boundary boundary = Boundary::open;
    std::array<Quantity, 3> size = {0.0F, 0.0F, 0.0F};
};

/// A state field that other agents may send to during a phase.
struct Inbox {
    std::string field;
    bool keeps_lowest = false;  ///< of the claims; otherwise it adds up the amounts
    std::string function;       ///< that rules call to send
};

struct Species {
    std::string name;
    Quantity count = 0.0F;
    std::optional<std::array<Quantity, 2>> grid;  ///< columns and rows, in place of a count
    std::vector<Inbox> inboxes;
    bool mortal = false;
    std::size_t objective = 0;  ///< the one that its controller evolves for
    std::string own_fitness;    ///< the field that an agent of a mixed team is judged by; empty for none
    Fields state;               ///< `position` first, then `alive` if mortal, then the declared fields
    Fields tallies;             ///< running scores, kept like state but left out of start and trajectory files
    Fields inputs;
    Fields outputs;

    [[nodiscard]] bool has_controller() const { return !outputs.empty(); }
};

/// In a phase, agents of one species look at those of another (or of their own).
struct Sight {
    std::size_t species = 0;
    std::optional<Quantity> within;
    std::string see;  ///< this and its like below: the call of the user's function, or nothing
};

struct AgentPhase {
    std::size_t species = 0;
    std::vector<Sight> sees;
    Fields seen;
    bool thinks = false;
    bool serial = false;  ///< one agent at a time, each seeing what those before it did
    bool until_stable = false;
    std::string when;
    std::string begin;
    std::string sense;
    std::string act;
};

struct WorldPhase {
    std::optional<std::size_t> over;
    Fields sums;
    std::string add;
    std::string update;
};

struct Phase {
    std::string name;
    Location where;
    std::variant<AgentPhase, WorldPhase> work;
};

struct Objective {
    std::string name;
    bool maximise = true;
};

struct ModelFiles {
    std::string folder;  ///< to name in messages
    std::string description;
    std::string rules;
};

struct Model {
    ModelFiles files;
    /// Covers what the model computes, and not its comments, help texts, defaults or layout.
    std::string hash;

    std::string description;
    Space space;
    std::vector<Option> params;
    Fields world_state;
    std::vector<Species> species;
    std::vector<Phase> setup;
    std::vector<Phase> step;
    std::vector<Phase> finish;
    std::vector<Objective> objectives;
    /// The scores after the first objective, which is the `fitness`: any other objectives, and then the metrics.
    std::vector<std::string> metrics;
    std::map<std::string, std::string> metric_help;
    std::vector<Token> rules;
    std::string rules_path;

    [[nodiscard]] std::vector<const Phase*> phases() const;

    /// The parameters, then the scores, then the world's state.
    [[nodiscard]] Fields world_fields() const;
};

/// The name of a generated struct: "fly" and "Seen" give "FlySeen".
std::string type_name(std::string_view name, std::string_view suffix = "");

std::shared_ptr<const Model> read_model(ModelFiles files);

std::vector<std::string> shipped_models();

/// `name` is that of a shipped model, or else a folder, which if relative starts from `base`.
std::shared_ptr<const Model> load_model(const std::string& name, const std::filesystem::path& base,
                                        const Location& where);

}  // namespace shoal
