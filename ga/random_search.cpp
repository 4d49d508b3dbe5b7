// The baseline: every genome is drawn as the GA draws its first generation, and the best so far are kept.

#include "ga/algorithms.hpp"
#include "ga/variation.hpp"

namespace shoal {
namespace {

class RandomSearch : public Optimiser {
public:
    RandomSearch(const Settings& settings, const Problem& to_solve)
        : Optimiser(settings, to_solve), random_(settings, problem().form) {}

    void breed(std::size_t individual, Genome& genome) const override {
        const Population* const saved = problem().founders.get();
        if (generation() == 0 && saved != nullptr && individual < saved->size()) {
            genome = (*saved)[individual];
        } else {
            random_(genome, luck(individual));
        }
    }

private:
    void learn(const Told& /*told*/) override {
        kept_.insert(kept_.end(), leaders().begin(), leaders().end());
        kept_ = best_of(kept_, problem().finalists);
    }
    void save_own(Snapshot& state) const override { put_elites(state, "kept", kept_); }
    void restore_own(const Snapshot& state) override { kept_ = get_elites(state, "kept"); }
    [[nodiscard]] Population favourites() const override { return genomes_of(kept_); }

    RandomGenomes random_;
    Elites kept_;
};

}  // namespace

Algorithm random_algorithm() {
    return {"random",
            Algorithm::Takes::one_objective,
            true,
            joined({{population_option()}, RandomGenomes::options()}),
            nullptr,
            construct<RandomSearch>,
            [](const Settings&, const Problem& problem) { return static_cast<double>(problem.finalists); }};
}

}  // namespace shoal
