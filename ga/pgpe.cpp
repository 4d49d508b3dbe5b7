// Policy gradients with parameter-based exploration (Sehnke and others 2010), with mirrored pairs, ranks and Adam.

#include "ga/algorithms.hpp"
#include "ga/limits.hpp"
#include "ga/moments.hpp"
#include "ga/vectorised.hpp"

namespace shoal {
namespace {

constexpr double first_decay = 0.9;
constexpr double second_decay = 0.999;
constexpr double adam_epsilon = 1e-8;
constexpr double most_sigma_change = 0.2;
constexpr double widest_sigma = 1e6;

SHOAL_VECTORISED void displace(std::span<float> genes, const float* draws, const float* centre, const float* sigma,
                               float sign, const Limits& limits) {
    for (std::size_t gene = 0; gene < genes.size(); ++gene) {
        genes[gene] = limits.clamp(gene, centre[gene] + sign * sigma[gene] * draws[gene]);
    }
}

class Pgpe : public Optimiser {
public:
    Pgpe(const Settings& settings, const Problem& to_solve)
        : Optimiser(settings, to_solve),
          limits_(to_solve.form),
          rate_(settings.real("learning.rate")),
          sigma_rate_(settings.real("learning.sigma")),
          centre_(to_solve.founders ? to_solve.founders->front().reals : limits_.middle),
          sigma_(limits_.unit),
          velocity_(centre_.size()),
          energy_(centre_.size()) {
        for (float& sigma : sigma_) sigma *= settings.real("initial.sigma");
    }

    void breed(std::size_t individual, Genome& genome) const override {
        genome.reals.resize(centre_.size());
        // The two of a pair mostly come to one thread in turn, which then draws once for both.
        thread_local Luck drawn_for{};
        thread_local std::vector<float> draws;
        if (const Luck pair = luck(individual - individual % 2); pair != drawn_for || draws.size() != centre_.size()) {
            draws.resize(centre_.size());
            pair.normals(Purpose::search_step, draws);
            drawn_for = pair;
        }
        displace(genome.reals, draws.data(), centre_.data(), sigma_.data(), individual % 2 == 0 ? 1 : -1, limits_);
    }

private:
    /// From 0.5 for the best to -0.5 for the worst. Ties share, so that a flat landscape moves nothing.
    [[nodiscard]] std::vector<float> ranks(const Told& told) const {
        const std::vector<std::size_t>& order = told.ranking.order;
        std::vector<float> values(size());
        for (std::size_t first = 0, end = 0; first < size(); first = end) {
            end = first < told.ranking.valid ? first + 1 : size();
            while (end < size() && told.fitness[order[end]] == told.fitness[order[first]]) ++end;
            const float value = 0.5F - 0.5F * static_cast<float>(first + end - 1) / static_cast<float>(size() - 1);
            for (std::size_t rank = first; rank < end; ++rank) values[order[rank]] = value;
        }
        return values;
    }

    void learn(const Told& told) override {
        const std::vector<float> rank = ranks(told);
        std::vector<Weighted> pairs;
        for (std::size_t n = 0; n < size(); n += 2) {
            // The ranks add up to zero, so the second moment needs no baseline.
            pairs.push_back({n, 0.5F * (rank[n] - rank[n + 1]), 0.5F * (rank[n] + rank[n + 1])});
        }
        const Moments moments =
            weighted_moments(pairs, problem().form.bounds.empty() ? worked_back(told.population, centre_, sigma_)
                                                                  : drawn_again(luck(0), centre_.size()));
        const auto count = static_cast<double>(pairs.size());
        decayed_ = {decayed_[0] * first_decay, decayed_[1] * second_decay};
        for (std::size_t gene = 0; gene < centre_.size(); ++gene) {
            const double slope = sigma_[gene] * moments.first[gene] / count;
            velocity_[gene] = first_decay * velocity_[gene] + (1 - first_decay) * slope;
            energy_[gene] = second_decay * energy_[gene] + (1 - second_decay) * slope * slope;
            const double step =
                velocity_[gene] / (1 - decayed_[0]) / (std::sqrt(energy_[gene] / (1 - decayed_[1])) + adam_epsilon);
            centre_[gene] = limits_.clamp(gene, static_cast<float>(centre_[gene] + rate_ * limits_.unit[gene] * step));
            const double growth =
                std::clamp(sigma_rate_ * moments.second[gene] / count, -most_sigma_change, most_sigma_change);
            sigma_[gene] = static_cast<float>(std::min(sigma_[gene] * (1 + growth), widest_sigma * limits_.unit[gene]));
        }
    }

    void save_own(Snapshot& state) const override {
        state.put("centre", centre_);
        state.put("sigma", sigma_);
        state.put("velocity", velocity_);
        state.put("energy", energy_);
        state.put("decayed", decayed_);
    }

    void restore_own(const Snapshot& state) override {
        const std::size_t genes = centre_.size();
        centre_ = state.get<float>("centre", genes);
        sigma_ = state.get<float>("sigma", genes);
        velocity_ = state.get<double>("velocity", genes);
        energy_ = state.get<double>("energy", genes);
        decayed_ = state.get<double>("decayed", 2);
    }

    [[nodiscard]] Population favourites() const override { return {{centre_}}; }

    Limits limits_;
    double rate_;
    double sigma_rate_;
    std::vector<float> centre_;
    std::vector<float> sigma_;
    std::vector<double> velocity_;
    std::vector<double> energy_;
    std::vector<double> decayed_ = {1, 1};  ///< Adam's two decays, to the power of the generation
};

Objected check_pgpe(const Settings& settings, const Problem& /*problem*/) {
    if (settings.integer("population") % 2 == 0) return std::nullopt;
    return Objection{"population", "pgpe scores mirrored pairs, so it must be even"};
}

}  // namespace

Algorithm pgpe_algorithm() {
    using Kind = Option::Kind;
    return {"pgpe",
            Algorithm::Takes::one_objective,
            false,
            {population_option(),
             {"initial.sigma", Kind::real, 0.1F, 1e-6, 1000, "Standard deviation about the centre at first, in units."},
             {"learning.rate", Kind::real, 0.05F, 0, 1000, "Adam's step for the centre, in units."},
             {"learning.sigma", Kind::real, 0.1F, 0, 1000, "The rate for the standard deviations."}},
            check_pgpe,
            construct<Pgpe>,
            [](const Settings&, const Problem&) { return 10.0; }};
}

}  // namespace shoal
