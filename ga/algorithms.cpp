#include "ga/algorithms.hpp"

#include <algorithm>

#include "core/text.hpp"

namespace shoal {
namespace {

Settings filled(Settings settings, const Algorithm& algorithm, const Problem& problem) {
    settings.values["genome"] = genome_kind(problem.form);
    settings.fill(algorithm.options);
    return settings;
}

std::string misfit(const Algorithm& algorithm, const Problem& problem) {
    using Takes = Algorithm::Takes;
    const std::size_t objectives = problem.maximise.size();
    if (problem.form.is_bytes() && !algorithm.takes_bytes) {
        return "moves through a space of real numbers, and this genome is bytes of any length; use ga";
    }
    if (algorithm.takes == Takes::objectives && objectives < 2) {
        return "trades off two objectives or more, and there is one; name others under 'objectives', or use ga";
    }
    if (algorithm.takes != Takes::objectives && objectives != 1) {
        return fmt::format("has one objective, and {} are named; use nsga2", objectives);
    }
    if (algorithm.takes == Takes::descriptors && problem.descriptors.empty()) {
        return "needs metrics to make its grid from; name them under 'descriptors', each with a min and a max";
    }
    return "";
}

}  // namespace

double keeps_a_generation(const Settings& settings, const Problem& /*problem*/) {
    return settings.integer("population");
}

Objected Algorithm::objection(Settings settings, const Problem& problem) const {
    if (const std::string reason = misfit(*this, problem); !reason.empty()) {
        return Objection{"algorithm", name + " " + reason};
    }
    return check != nullptr ? check(filled(std::move(settings), *this, problem), problem) : std::nullopt;
}

std::unique_ptr<Optimiser> Algorithm::make(Settings settings, const Problem& problem) const {
    if (const Objected found = objection(settings, problem)) refuse("{}: {}", found->key, found->reason);
    return construct(filled(std::move(settings), *this, problem), problem);
}

const std::vector<Algorithm>& algorithms() {
    static const std::vector<Algorithm> all = {genetic_algorithm(), cmaes_algorithm(),      pgpe_algorithm(),
                                               nsga2_algorithm(),   map_elites_algorithm(), random_algorithm()};
    return all;
}

const Algorithm& algorithm_named(const std::string& name) {
    const auto found = std::ranges::find(algorithms(), name, &Algorithm::name);
    if (found == algorithms().end())
        refuse("unknown algorithm {}; {}", quote(name), suggest(name, names_of(algorithms())));
    return *found;
}

std::string genome_kind(const GenomeForm& form) {
    return form.is_bytes() ? "bytes" : "reals";
}

Option population_option() {
    return {"population", Option::Kind::integer, 128, 2, 1'000'000, "Individuals scored in each generation."};
}

}  // namespace shoal
