#include "sim/assembly/declarations.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "core/embedded.hpp"
#include "core/text.hpp"

namespace shoal {
namespace {

using compiler::Type;

const compiler::Scope& library() {
    static const compiler::Scope scope = [] {
        compiler::Scope built = compiler::basic_scope();
        for (const char* path : {"core/exact/maths.h", "core/exact/threefry.h"}) add_glue(built, path);
        for (const auto& [path, text] : embedded_files()) {  // basics.h comes first in the alphabet
            if (path.starts_with("sim/library/")) add_glue(built, path);
        }
        return built;
    }();
    return scope;
}

std::vector<Type::Member> members_of(const Fields& fields) {
    const std::array types = {basic_type(Type::Kind::real), basic_type(Type::Kind::integer), compiler::vector_type(2),
                              compiler::vector_type(3)};
    std::vector<Type::Member> members;
    for (const Field& field : fields) {
        const compiler::TypePtr& type = types.at(static_cast<std::size_t>(field.type));
        members.push_back(
            {field.name, field.length > 0 ? array_type(type, static_cast<std::size_t>(field.length)) : type});
    }
    return members;
}

void add_struct(compiler::Scope& scope, const std::string& name, std::vector<Type::Member> members) {
    scope.types[name] = record_type(name, std::move(members));
}

void add_structs(compiler::Scope& scope, const Model& model, const std::vector<SpeciesLayout>& layout) {
    const compiler::TypePtr& integer = basic_type(Type::Kind::integer);
    std::vector<Type::Member> world = members_of(model.world_fields());
    for (std::size_t param = 0; param < model.params.size(); ++param) world[param].is_const = true;
    world.insert(world.begin(), {"sh_key", scope.types.at("sh_words"), true});
    world.push_back({"step", integer, true});
    add_struct(scope, "World", std::move(world));

    for (std::size_t index = 0; index < layout.size(); ++index) {
        const Species& species = model.species[index];
        std::vector<Type::Member> agent = members_of(stored_fields(species));
        agent.front().is_const = species.grid.has_value();  // a cell stays where it is
        if (const int words = layout[index].memory_words; words > 0) {
            agent.push_back({"sh_memory", array_type(integer, static_cast<std::size_t>(words))});
        }
        agent.push_back({"id", integer, true});
        add_struct(scope, type_name(species.name), std::move(agent));
        add_struct(scope, type_name(species.name, "Inputs"), members_of(species.inputs));
        add_struct(scope, type_name(species.name, "Outputs"), members_of(species.outputs));
    }
    for (const Phase* phase : model.phases()) {
        if (const auto* work = std::get_if<AgentPhase>(&phase->work)) {
            add_struct(scope, type_name(phase->name, "Seen"), members_of(work->seen));
        } else {
            add_struct(scope, type_name(phase->name, "Sums"), members_of(std::get<WorldPhase>(phase->work).sums));
        }
    }
}

void add_world(compiler::Scope& scope, const Model& model, const std::vector<SpeciesLayout>& layout) {
    std::string set_counts;
    for (std::size_t species = 0; species < layout.size(); ++species) {
        if (const auto* param = std::get_if<std::string>(&model.species[species].count)) {
            set_counts += fmt::format("world->{} = {}; ", *param, layout[species].count);
        }
    }
    std::string constants;
    for (const Option& param : model.params) {
        for (std::size_t n = 0; n < param.choices.size(); ++n) {
            constants += fmt::format("const int {}_{} = {}; ", param.key, param.choices[n], n);
        }
    }
    const Space& space = model.space;
    std::vector<std::string> sides;
    std::transform(space.size.begin(), space.size.begin() + space.dimensions, std::back_inserter(sides),
                   quantity_source);
    add_glue(scope, "sim/glue/world.h",
             {{"constants", constants},
              {"set_counts", set_counts},
              {"vec", fmt::format("vec{}", space.dimensions)},
              {"size", fmt::format("{}", fmt::join(sides, ", "))},
              {"periodic", space.boundary == Space::Boundary::periodic},
              {"walled", space.boundary == Space::Boundary::walled}});
}

void add_species(compiler::Scope& scope, const Model& model, const Species& species, const SpeciesLayout& layout) {
    std::string read_words;
    int offset = 0;
    for (const Word& word : words_of(stored_fields(species))) {
        read_words += fmt::format("agent.{} = {}(sh_read(at + {})); ", word.member,
                                  word.is_integer ? "(int)" : "sh_from_bits", offset);
        offset += layout.capacity;
    }
    add_glue(scope, "sim/glue/species.h",
             species_blanks(species, layout,
                            {{"alive", species.mortal ? "agent->alive != 0" : "true"}, {"read_words", read_words}}));
    std::string create = species.mortal ? fmt::format("me->alive = me->id < {}; ", layout.count) : "";
    if (species.grid) {
        add_glue(scope, "sim/glue/grid.h",
                 species_blanks(species, layout,
                                {{"columns", layout.columns},
                                 {"rows", layout.count / layout.columns},
                                 {"periodic", model.space.boundary == Space::Boundary::periodic}}));
        create += fmt::format("me->position = sh_{}_centre(me->id, world); ", type_name(species.name));
    }
    for (std::size_t index = 0; index < species.inboxes.size(); ++index) {
        const Inbox& inbox = species.inboxes[index];
        add_glue(scope, inbox.keeps_lowest ? "sim/glue/inbox_lowest.h" : "sim/glue/inbox_sum.h",
                 inbox_blanks(species, layout, index));
        if (inbox.keeps_lowest) create += fmt::format("me->{} = -1; ", inbox.field);
    }
    add_glue(scope, "sim/glue/create.h", species_blanks(species, layout, {{"create", create}}));
}

}  // namespace

void add_glue(compiler::Scope& scope, std::string_view path, const std::vector<Blank>& blanks) {
    const std::string source(path);
    parse(tokenise(fill_blanks(path, blanks), source), source, compiler::Author::shoal, scope);
}

std::string quantity_source(const Quantity& quantity) {
    if (const auto* param = std::get_if<std::string>(&quantity)) return "(float)world->" + *param;
    return fmt::format("{:.8e}f", std::get<float>(quantity));
}

std::vector<Blank> species_blanks(const Species& species, const SpeciesLayout& layout, std::vector<Blank> more) {
    more.insert(more.end(), {{"species", species.name},
                             {"Agent", type_name(species.name)},
                             {"Inputs", type_name(species.name, "Inputs")},
                             {"Outputs", type_name(species.name, "Outputs")},
                             {"input_words", words_of(species.inputs).size()},
                             {"output_words", words_of(species.outputs).size()},
                             {"count", layout.count},
                             {"capacity", layout.capacity},
                             {"strands", layout.strands},
                             {"rounds", layout.rounds},
                             {"agent_words", layout.words},
                             {"agents_at", layout.agents_at},
                             {"folded_at", layout.folded_at},
                             {"sorting_at", layout.sorting_at}});
    return more;
}

std::vector<Blank> inbox_blanks(const Species& species, const SpeciesLayout& layout, std::size_t index) {
    const Inbox& inbox = species.inboxes[index];
    const std::vector<Word> words = words_of(species.state);
    const auto word = std::ranges::find(words, inbox.field, &Word::member);
    return species_blanks(species, layout,
                          {{"function", inbox.function},
                           {"inbox", inbox.function},
                           {"inbox_at", layout.inboxes_at + static_cast<int>(index) * layout.capacity},
                           {"word", word - words.begin()},
                           {"type", word->is_integer ? "int" : "float"},
                           {"units", word->is_integer ? 1 : 65536}});
}

compiler::Scope parse_rules(const Model& model, const std::vector<SpeciesLayout>& layout) {
    compiler::Scope scope = library();
    add_structs(scope, model, layout);
    add_world(scope, model, layout);
    for (std::size_t species = 0; species < layout.size(); ++species) {
        add_species(scope, model, model.species[species], layout[species]);
    }

    // The user's names may hide the library's, so they go into a scope apart.
    compiler::Scope users = scope;
    parse(model.rules, model.rules_path, compiler::Author::user, users);
    for (const auto& [name, overloads] : users.functions) {
        if (overloads.back()->is_users) scope.functions[std::string(users_prefix) + name] = overloads;
    }
    return scope;
}

}  // namespace shoal
