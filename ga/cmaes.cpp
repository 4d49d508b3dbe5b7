// CMA-ES, with the rates and the negative weights of Hansen's tutorial (2016). The covariance is kept as a Cholesky
// factor and updated where the draws are white (Krause, Arbonès and Igel 2016), which needs no eigenvectors.
// For large genomes it is diagonal, and learns faster (Ros and Hansen 2008). The search is in genes' units.

#include <numeric>

#include "core/parallel.hpp"
#include "ga/algorithms.hpp"
#include "ga/limits.hpp"
#include "ga/moments.hpp"
#include "ga/triangular.hpp"
#include "ga/vectorised.hpp"

namespace shoal {
namespace {

constexpr std::size_t full_by_default = 256;
constexpr std::size_t full_at_most = 4096;

// Far outside what a search uses. They keep a run on a flat or endless landscape finite.
constexpr double least_sigma = 1e-20;
constexpr double greatest_sigma = 1e9;
constexpr float least_axis = 1e-12F;

bool is_full(const Settings& settings, const Problem& problem) {
    return settings.is("covariance", "auto") ? problem.form.genes <= full_by_default
                                             : settings.is("covariance", "full");
}

struct Rates {
    Rates(std::size_t population, std::size_t genes, bool full) : weights(population) {
        const auto n = static_cast<double>(genes);
        const auto half = weights.begin() + static_cast<std::ptrdiff_t>(population / 2);
        for (std::size_t rank = 0; rank < population; ++rank) {
            weights[rank] = exact::log(static_cast<float>(population + 1) / static_cast<float>(2 * rank + 2));
        }
        const double positive = std::accumulate(weights.begin(), half, 0.0);
        const double negative = -std::accumulate(half, weights.end(), 0.0);
        parents = positive * positive / std::inner_product(weights.begin(), half, weights.begin(), 0.0);
        const double losers = negative * negative / std::inner_product(half, weights.end(), half, 0.0);

        const double haste = full ? 1 : (n + 2) / 3;
        sigma = (parents + 2) / (n + parents + 3);
        damping = 1 + sigma + 2 * std::max(0.0, std::sqrt((parents - 1) / (n + 1)) - 1);
        path = (4 + parents / n) / (n + 4 + 2 * parents / n);
        rank_one = haste * 2 / ((n + 1.3) * (n + 1.3) + parents);
        rank_mu = std::min(1 - rank_one, haste * 2 * (parents - 1.75 + 1 / parents) / ((n + 2) * (n + 2) + parents));
        // The last of these keeps the covariance positive definite.
        const double negative_share = std::min(
            {1 + rank_one / rank_mu, 1 + 2 * losers / (parents + 2), (1 - rank_one - rank_mu) / (n * rank_mu)});
        std::for_each(weights.begin(), half, [&](double& weight) { weight /= positive; });
        std::for_each(half, weights.end(), [&](double& weight) { weight *= negative_share / negative; });
        if (!full) weights.erase(half, weights.end());
    }

    std::vector<double> weights;  ///< by rank
    double parents;               ///< in effect
    double sigma;
    double damping;
    double path;
    double rank_one;
    double rank_mu;
};

/// A point outside the bounds is mirrored back, so the search itself is never cut off.
SHOAL_VECTORISED void place(std::span<float> steps, const double* mean, double sigma, const Limits& limits,
                            bool is_bounded) {
    for (std::size_t gene = 0; gene < steps.size(); ++gene) {
        steps[gene] = static_cast<float>(mean[gene] + sigma * steps[gene]);
    }
    for (std::size_t gene = 0; is_bounded && gene < steps.size(); ++gene) {
        const float turns = std::floor(0.5F * steps[gene] + 0.5F);
        const float within = (steps[gene] - 2 * turns) * (turns == 2 * std::floor(0.5F * turns) ? 1.0F : -1.0F);
        steps[gene] = limits.clamp(gene, limits.middle[gene] + limits.unit[gene] * within);
    }
}

class Cmaes : public Optimiser {
public:
    Cmaes(const Settings& settings, const Problem& to_solve)
        : Optimiser(settings, to_solve),
          genes_(to_solve.form.genes),
          full_(is_full(settings, to_solve)),
          limits_(to_solve.form),
          rates_(size(), genes_, full_),
          sigma_(settings.real("initial.sigma")),
          mean_(genes_),
          sigma_path_(genes_),
          path_(genes_),
          factor_(full_ ? genes_ : 0, 1),
          axes_(full_ ? 0 : genes_, 1) {
        for (std::size_t gene = 0; to_solve.founders && gene < genes_; ++gene) {
            const float offset = to_solve.founders->front().reals[gene] - limits_.middle[gene];
            if (offset != 0) mean_[gene] = double{offset} / limits_.unit[gene];
        }
    }

    void breed(std::size_t individual, Genome& genome) const override {
        genome.reals.resize(genes_);
        luck(individual).normals(Purpose::search_step, genome.reals);
        colour(genome.reals);
        place(genome.reals, mean_.data(), sigma_, limits_, !problem().form.bounds.empty());
    }

private:
    void colour(std::vector<float>& vector) const {
        if (full_) return factor_.colour(std::vector(vector), vector);
        std::ranges::transform(vector, axes_, vector.begin(), std::multiplies{});
    }

    [[nodiscard]] Moments moments_of(std::span<const Weighted> samples, const Population& population) const {
        if (full_ || !problem().form.bounds.empty()) return weighted_moments(samples, drawn_again(luck(0), genes_));
        std::vector<float> spread = axes_;
        for (float& axis : spread) axis = static_cast<float>(axis * sigma_);
        return weighted_moments(samples, worked_back(population, {mean_.begin(), mean_.end()}, std::move(spread)));
    }

    void learn(const Told& told) override {
        if (told.ranking.valid == 0) return;
        std::vector<Weighted> samples;
        for (std::size_t rank = 0; rank < rates_.weights.size(); ++rank) {
            const auto weight = static_cast<float>(rates_.weights[rank]);
            if (weight < 0 || rank < told.ranking.valid) {
                samples.push_back({told.ranking.order[rank], std::max(weight, 0.0F), weight});
            }
        }
        const auto winners = std::ranges::partition_point(samples, [](const Weighted& one) { return one.first > 0; });
        const Moments moments = moments_of({samples.begin(), winners}, told.population);
        std::vector<float> step(moments.first.begin(), moments.first.end());
        colour(step);

        const auto n = static_cast<double>(genes_);
        const auto gain = [&](double rate) { return std::sqrt(rate * (2 - rate) * rates_.parents); };
        double square = 0;
        for (std::size_t gene = 0; gene < genes_; ++gene) {
            mean_[gene] += sigma_ * step[gene];
            sigma_path_[gene] = (1 - rates_.sigma) * sigma_path_[gene] + gain(rates_.sigma) * moments.first[gene];
            square += sigma_path_[gene] * sigma_path_[gene];
        }
        faded_ *= (1 - rates_.sigma) * (1 - rates_.sigma);
        // While sigma is far too small, the path would stretch the covariance for the wrong reason.
        const bool stalls = square / (1 - faded_) / n >= 2 + 4 / (n + 1);
        for (std::size_t gene = 0; gene < genes_; ++gene) {
            path_[gene] =
                static_cast<float>((1 - rates_.path) * path_[gene] + (stalls ? 0 : gain(rates_.path) * step[gene]));
        }
        double kept = 1 - rates_.rank_one * (stalls ? 1 - rates_.path * (2 - rates_.path) : 1);
        for (const Weighted& sample : samples) kept -= rates_.rank_mu * sample.second;
        if (full_) {
            adapt_factor(kept, samples);
        } else {
            adapt_axes(kept, moments.second);
        }
        const double expected = std::sqrt(n) * (1 - 1 / (4 * n) + 1 / (21 * n * n));
        const double change = rates_.sigma / rates_.damping * (std::sqrt(square) / expected - 1);
        sigma_ *= exact::exp(static_cast<float>(std::min(change, 1.0)));
        rescale();
    }

    void adapt_factor(double kept, std::span<const Weighted> samples) {
        const std::size_t stride = factor_.stride();
        std::vector<float> weights(samples.size() + 1);
        thread_local std::vector<float> scratch;  // fresh pages would cost more than the draws
        scratch.resize(weights.size() * stride);
        const std::span<float> vectors = scratch;
        parallel_for(samples.size(), genes_, [&](std::size_t n) {
            const std::span<float> draws = vectors.subspan(n * stride, genes_);
            luck(samples[n].individual).normals(Purpose::search_step, draws);
            weights[n] = static_cast<float>(rates_.rank_mu * samples[n].second);
            if (weights[n] >= 0) return;
            const float square = std::inner_product(draws.begin(), draws.end(), draws.begin(), least_axis);
            weights[n] *= static_cast<float>(genes_) / square;
        });
        const std::span<float> white_path = vectors.subspan(samples.size() * stride, genes_);
        std::ranges::copy(path_, white_path.begin());
        factor_.whiten(white_path);
        weights.back() = static_cast<float>(rates_.rank_one);

        Triangular change(genes_, static_cast<float>(kept));
        change.add_outer_products(vectors, weights);
        change.factorise();
        factor_ = change.times(factor_);
    }

    void adapt_axes(double kept, const std::vector<double>& squares) {
        for (std::size_t gene = 0; gene < genes_; ++gene) {
            const double axis = axes_[gene];
            const double path = path_[gene];
            const double variance =
                axis * axis * (kept + rates_.rank_mu * squares[gene]) + rates_.rank_one * path * path;
            axes_[gene] = static_cast<float>(std::sqrt(std::max(variance, 0.0)));
        }
    }

    /// Moves the covariance's size into sigma, by a power of two, which changes no draw.
    void rescale() {
        std::vector<float>& values = full_ ? factor_.values : axes_;
        float largest = least_axis;
        for (const float value : values) largest = std::max(largest, std::abs(value));
        const float scale = std::ldexp(1.0F, -std::ilogb(largest));
        for (float& value : values) value *= scale;
        for (float& value : path_) value *= scale;
        for (std::size_t gene = 0; gene < genes_; ++gene) {
            float& axis = full_ ? factor_.row(gene).front() : axes_[gene];
            axis = std::max(axis, least_axis);
        }
        // Wider than the bounds, mirrored draws say nothing of where the mean is.
        sigma_ = std::clamp(sigma_ / scale, least_sigma, problem().form.bounds.empty() ? greatest_sigma : 1);
    }

    void save_own(Snapshot& state) const override {
        state.put("scalars", std::vector{sigma_, faded_});
        state.put("mean", mean_);
        state.put("sigma_path", sigma_path_);
        state.put("path", path_);
        state.put("factor", factor_.values);
        state.put("axes", axes_);
    }

    void restore_own(const Snapshot& state) override {
        const auto scalars = state.get<double>("scalars", 2);
        sigma_ = scalars[0];
        faded_ = scalars[1];
        mean_ = state.get<double>("mean", genes_);
        sigma_path_ = state.get<double>("sigma_path", genes_);
        path_ = state.get<float>("path", genes_);
        factor_.values = state.get<float>("factor", factor_.values.size());
        axes_ = state.get<float>("axes", axes_.size());
    }

    [[nodiscard]] Population favourites() const override {
        Genome centre{std::vector<float>(genes_)};
        place(centre.reals, mean_.data(), 0, limits_, !problem().form.bounds.empty());
        return {centre};
    }

    std::size_t genes_;
    bool full_;
    Limits limits_;
    Rates rates_;
    double sigma_;
    double faded_ = 1;  ///< the share of the sigma path's variance that its start from zero still leaves out
    std::vector<double> mean_;
    std::vector<double> sigma_path_;
    std::vector<float> path_;
    Triangular factor_;        ///< if full
    std::vector<float> axes_;  ///< if diagonal
};

Objected check_cmaes(const Settings& settings, const Problem& problem) {
    if (settings.integer("population") < 4) return Objection{"population", "cmaes needs at least 4"};
    if (!is_full(settings, problem) || problem.form.genes <= full_at_most) return std::nullopt;
    return Objection{"covariance", fmt::format("a full one is for up to {} genes, and there are {}; use diagonal",
                                               full_at_most, problem.form.genes)};
}

}  // namespace

Algorithm cmaes_algorithm() {
    using Kind = Option::Kind;
    return {"cmaes",
            Algorithm::Takes::one_objective,
            false,
            {population_option(),
             {"initial.sigma", Kind::real, 0.3F, 1e-6, 1000, "Standard deviation about the centre at first, in units."},
             {"covariance",
              Kind::choice,
              "auto",
              0,
              0,
              fmt::format("`auto` is full for up to {} genes.", full_by_default),
              {"auto", "full", "diagonal"}}},
            check_cmaes,
            construct<Cmaes>,
            [](const Settings& settings, const Problem& problem) {
                return 10 + static_cast<double>(is_full(settings, problem) ? problem.form.genes : 0);
            }};
}

}  // namespace shoal
