#include "shoal/optimiser.hpp"

#include <algorithm>
#include <cmath>

#include "core/genes.hpp"
#include "core/text.hpp"
#include "study/assignments.hpp"
#include "study/breed.hpp"

namespace shoal::api {
namespace {

Range range_of(const Bounds& bounds, std::string_view what) {
    if (!std::isfinite(bounds.high - bounds.low) || bounds.low >= bounds.high) {
        refuse("{}: expected finite bounds with the low below the high, got {} and {}", what, bounds.low, bounds.high);
    }
    return {bounds.low, bounds.high};
}

GenomeForm form_of(const Problem& problem) {
    if (problem.genes < 1 || problem.genes > max_genes) {
        refuse("genes: {} is out of range; expected a number from 1 to {}", problem.genes, max_genes);
    }
    if (problem.bounds.size() > 1 && problem.bounds.size() != problem.genes) {
        refuse("bounds: there are {} for {} genes", problem.bounds.size(), problem.genes);
    }
    GenomeForm form{problem.genes};
    for (std::size_t n = 0; !problem.bounds.empty() && n < problem.genes; ++n) {
        form.bounds.push_back(range_of(problem.bounds[n % problem.bounds.size()], "bounds"));
    }
    return form;
}

std::shared_ptr<const Population> founders_of(const Problem& problem, const GenomeForm& form) {
    if (problem.founders.empty()) return nullptr;
    const auto founders = std::make_shared<Population>();
    for (const Genome& genes : problem.founders) {
        const Location where{fmt::format("founder {}", founders->size())};
        if (genes.size() != form.genes)
            refuse_at(where, "it has {} genes, and the problem has {}", genes.size(), form.genes);
        founders->push_back(genome_from(form, genes, where));
    }
    return founders;
}

shoal::Problem inner_problem(const Problem& problem) {
    if (problem.objectives.empty()) refuse("objectives: there must be at least one");
    shoal::Problem inner{form_of(problem), {}, problem.seed};
    for (const Aim aim : problem.objectives) inner.maximise.push_back(aim == Aim::maximise);
    for (const auto& [bounds, cells] : problem.descriptors) {
        if (cells == 0) refuse("descriptors: a side needs at least one cell");
        inner.descriptors.push_back({range_of(bounds, "descriptors"), cells});
    }
    inner.is_noisy = problem.is_noisy;
    inner.founders = founders_of(problem, inner.form);
    return inner;
}

Settings read_settings(std::string_view text) {
    Assignments given = ExperimentText(text, "settings", {}).base;
    Settings settings{{{"genome", "reals"}}};
    std::vector<std::string> keys;
    const auto read = [&](const Option& option) {
        if (!settings.meets(option.when)) return;
        const auto taken = given.extract(keys.emplace_back(option.key));
        settings.values[option.key] = taken ? read_value(option, *taken.mapped().value) : option.fallback;
    };
    read(algorithm_choice());
    std::ranges::for_each(algorithm_named(settings.text("algorithm")).options, read);
    if (given.empty()) return settings;
    const Assignment& left = given.begin()->second;
    refuse_at(left.where, "{} has no key {} here; {}", settings.text("algorithm"), quote(left.key),
              suggest(left.key, keys));
}

Elite public_elite(const shoal::Elite& elite) {
    return {elite.genome.reals, elite.outcome};
}

}  // namespace

struct Optimiser::Inner {
    [[nodiscard]] std::unique_ptr<shoal::Optimiser> make() const {
        return algorithm_named(settings.text("algorithm")).make(settings, problem);
    }

    shoal::Problem problem;
    Settings settings;
    std::unique_ptr<shoal::Optimiser> optimiser = make();
    Population population = {};
    std::vector<Genome> asked = {};  ///< empty until this generation is asked for
};

Optimiser::Optimiser(const Problem& problem, std::string_view settings)
    : inner_(std::make_unique<Inner>(Inner{inner_problem(problem), read_settings(settings)})) {}

Optimiser::Optimiser(Optimiser&& other) noexcept = default;
Optimiser& Optimiser::operator=(Optimiser&& other) noexcept = default;
Optimiser::~Optimiser() = default;

const std::vector<Genome>& Optimiser::ask() {
    if (!inner_->asked.empty()) return inner_->asked;
    inner_->population = inner_->optimiser->ask();
    for (const shoal::Genome& genome : inner_->population) inner_->asked.push_back(genome.reals);
    return inner_->asked;
}

void Optimiser::tell(std::span<const float> outcomes) {
    const std::size_t each = inner_->problem.outcome_size();
    if (outcomes.size() != ask().size() * each) {
        refuse("tell: expected {} numbers, {} for each of {} genomes, and got {}", ask().size() * each, each,
               ask().size(), outcomes.size());
    }
    inner_->optimiser->tell(inner_->population, outcomes);
    inner_->asked.clear();
}

std::uint32_t Optimiser::generation() const {
    return inner_->optimiser->generation();
}

std::optional<Elite> Optimiser::best() const {
    const std::optional<shoal::Elite> best = inner_->optimiser->best();
    return best ? std::optional(public_elite(*best)) : std::nullopt;
}

std::vector<Elite> Optimiser::archive() const {
    std::vector<Elite> elites;
    for (const shoal::Elite& elite : inner_->optimiser->archive()) elites.push_back(public_elite(elite));
    return elites;
}

Optimiser::State Optimiser::save() const {
    return inner_->optimiser->save().arrays;
}

void Optimiser::restore(const State& state) {
    std::unique_ptr<shoal::Optimiser> restored = inner_->make();  // so that a bad state leaves this one whole
    try {
        restored->restore({state});
    } catch (const std::runtime_error& error) {
        refuse("restore: this is not the state of such an optimiser: {}", error.what());
    }
    inner_->optimiser = std::move(restored);
    inner_->asked.clear();
}

}  // namespace shoal::api
