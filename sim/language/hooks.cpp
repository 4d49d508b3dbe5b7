#include "sim/language/hooks.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "core/text.hpp"
#include "sim/assembly/declarations.hpp"
#include "sim/compiler/lower.hpp"

namespace shoal {
namespace {

/// A parameter that a function may ask for. The glue has a variable of the same name.
struct Offer {
    std::string name;
    std::string type;
};

Offer readable(const std::string& name, const std::string& type) {
    return {name, "const " + type + "*"};
}

Offer writable(const std::string& name, const std::string& type) {
    return {name, type + "*"};
}

class Binder {
public:
    Binder(const Model& model, const compiler::Scope& scope, const Phase& phase)
        : model_(model), scope_(scope), name_(phase.name), where_(phase.where) {}

    void operator()(AgentPhase& phase) const {
        const Species& species = model_.species[phase.species];
        const std::string agent = type_name(species.name);
        const std::string seen = type_name(name_, "Seen");
        const Offer me = readable("me", agent);
        const Offer offset{"offset", fmt::format("vec{}", model_.space.dimensions)};

        phase.when = call("when", {me, world_}, false, "bool");
        phase.begin = call("begin", {writable("seen", seen), me, world_, rng_}, false);
        for (Sight& sight : phase.sees) {
            const std::string& name = model_.species[sight.species].name;
            sight.see = call(phase.sees.size() == 1 ? "see" : "see_" + name,
                             {writable("seen", seen), me, readable("other", type_name(name)), offset, world_}, true);
        }
        if (phase.sees.empty()) refuse_unused("see", "sees");
        std::vector<Offer> act = {writable("me", agent), readable("seen", seen), world_, rng_};
        if (phase.thinks) {
            const Offer in = writable("in", type_name(species.name, "Inputs"));
            phase.sense = call("sense", {in, me, readable("seen", seen), world_, rng_}, !species.inputs.empty());
            act.insert(act.begin() + 1, readable("out", type_name(species.name, "Outputs")));
        } else {
            refuse_unused("sense", "controller: true");
        }
        phase.act = call("act", act, true);
    }

    void operator()(WorldPhase& phase) const {
        std::vector<Offer> update = {writable("world", "World"), rng_};
        if (phase.over) {
            const std::string sums = type_name(name_, "Sums");
            const Offer agent = readable("agent", type_name(model_.species[*phase.over].name));
            phase.add = call("add", {writable("sum", sums), agent, world_}, true);
            update.insert(update.begin() + 1, readable("sum", sums));
        } else {
            refuse_unused("add", "over");
        }
        phase.update = call("update", update, true);
    }

private:
    [[nodiscard]] const compiler::Function* find(const std::string& name) const {
        const auto found = scope_.functions.find(std::string(users_prefix) + name);
        if (found == scope_.functions.end()) return nullptr;
        if (found->second.size() > 1) refuse_at(found->second.back()->where, "{} is defined twice", name);
        return found->second.front().get();
    }

    void refuse_unused(const std::string& hook, std::string_view key) const {
        if (const compiler::Function* function = find(name_ + "_" + hook)) {
            refuse_at(function->where, "{} would never be called: its phase lacks '{}'", function->result.name, key);
        }
    }

    [[nodiscard]] std::string call(const std::string& hook, const std::vector<Offer>& offers, bool required,
                                   std::string_view result = "void") const {
        const std::string name = name_ + "_" + hook;
        std::vector<std::string> words;
        words.reserve(offers.size());
        for (const Offer& offer : offers) words.push_back(offer.type + " " + offer.name);
        const std::string signature = fmt::format("{} {}({})", result, name, fmt::join(words, ", "));

        const compiler::Function* const function = find(name);
        if (function == nullptr) {
            if (!required) return "";
            refuse_at(where_, "the phase {} needs this function in {}: {}", quote(name_), model_.rules_path, signature);
        }
        if (function->result.type->name != result) refuse_at(function->where, "{} must return {}", name, result);
        words.clear();
        for (const compiler::Declaration& parameter : function->parameters) {
            const auto offer = std::ranges::find(offers, parameter.name, &Offer::name);
            const std::string type = parameter.type_text();
            if (offer == offers.end() || (type != offer->type && type != "const " + offer->type)) {
                refuse_at(function->where, "{} cannot take '{} {}'; it may take any of these: {}", name, type,
                          parameter.name, signature);
            }
            words.push_back(parameter.name);
        }
        return fmt::format("{}{}({})", users_prefix, name, fmt::join(words, ", "));
    }

    const Model& model_;
    const compiler::Scope& scope_;
    std::string name_;
    Location where_;
    Offer world_ = readable("world", "World");
    Offer rng_ = writable("rng", "Random");
};

}  // namespace

void bind_hooks(Model& model) {
    // Where things lie in the store makes no difference to what is a mistake.
    const compiler::Scope scope =
        parse_rules(model, std::vector<SpeciesLayout>(model.species.size(), {.count = max_agents}));
    std::vector<const compiler::Function*> functions;
    for (const auto& [name, overloads] : scope.functions) {
        for (const auto& function : overloads) {
            if (function->is_users) functions.push_back(function.get());
        }
    }
    std::ranges::sort(functions, {}, [](const compiler::Function* function) { return function->where.line; });
    for (const compiler::Function* function : functions) check_function(*function);

    for (std::vector<Phase>* phases : {&model.setup, &model.step, &model.finish}) {
        for (Phase& phase : *phases) std::visit(Binder(model, scope, phase), phase.work);
    }
}

}  // namespace shoal
