#include "study/report/statistics.hpp"

#include <algorithm>
#include <boost/math/special_functions/gamma.hpp>
#include <numbers>
#include <numeric>

namespace shoal {
namespace {

// SciPy's limits for exact distributions.
constexpr std::size_t most_exact_pairs = 50;
constexpr std::size_t most_exact_tied_pairs = 13;
constexpr std::size_t most_exact_in_smaller_group = 8;

double count(const Sample& sample) {
    return static_cast<double>(sample.size());
}

std::vector<std::size_t> ascending_order(const Sample& values) {
    std::vector<std::size_t> order(values.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](std::size_t n) { return values[n]; });
    return order;
}

/// From 1. Equal values share the mean of their ranks.
struct Ranks {
    explicit Ranks(const Sample& values) : of(values.size()) {
        const std::vector<std::size_t> order = ascending_order(values);
        for (std::size_t first = 0, end = 0; first < order.size(); first = end) {
            while (end < order.size() && values[order[end]] == values[order[first]]) ++end;
            for (std::size_t n = first; n < end; ++n) of[order[n]] = static_cast<double>(first + end + 1) / 2;
            const auto tied = static_cast<double>(end - first);
            ties += tied * tied * tied - tied;
        }
    }

    Sample of;
    double ties = 0;  ///< the sum of t^3 - t over each set of t equal values
};

/// Both tails of a symmetric distribution, given the number of ways to get each whole number.
double exact_p(const std::vector<double>& ways, double lower_statistic) {
    const double tail = std::accumulate(ways.begin(), ways.begin() + std::lround(lower_statistic) + 1, 0.0);
    return std::min(2 * tail / std::accumulate(ways.begin(), ways.end(), 0.0), 1.0);
}

double normal_p(double distance, double variance) {
    return distance > 0 ? std::erfc(distance / std::sqrt(variance) / std::numbers::sqrt2) : 1;
}

Test chi_squared_test(double spread, double untied_share, std::size_t groups) {
    if (spread <= 0 || untied_share <= 0) return {};
    const double statistic = spread / untied_share;
    return {statistic, boost::math::gamma_q(static_cast<double>(groups - 1) / 2, statistic / 2)};
}

}  // namespace

double median(Sample sample) {
    return median_interval(std::move(sample)).median;
}

MedianInterval median_interval(Sample sample) {
    if (sample.empty()) return {};
    std::ranges::sort(sample);
    // The number of values below the true median is binomial. Logarithms keep 2^-n from underflowing.
    const double n = count(sample);
    double log_chance = -n * std::numbers::ln2;
    double tail = std::exp(log_chance);
    std::size_t dropped = 0;
    for (;; ++dropped) {
        log_chance += std::log((n - static_cast<double>(dropped)) / static_cast<double>(dropped + 1));
        if (tail + std::exp(log_chance) > 0.025) break;
        tail += std::exp(log_chance);
    }
    const std::size_t last = sample.size() - 1;
    return {std::midpoint(sample[last / 2], sample[(last + 1) / 2]), sample[dropped], sample[last - dropped],
            1 - 2 * tail};
}

Test signed_rank_test(const Sample& a, const Sample& b) {
    Sample sizes;
    std::vector<bool> is_positive;
    for (std::size_t n = 0; n < a.size(); ++n) {
        if (a[n] == b[n]) continue;
        sizes.push_back(std::abs(a[n] - b[n]));
        is_positive.push_back(a[n] > b[n]);
    }
    if (sizes.empty()) return {};
    const Ranks ranks(sizes);
    const double n = count(sizes);
    const double total = n * (n + 1) / 2;
    double positive = 0;
    for (std::size_t i = 0; i < sizes.size(); ++i) positive += is_positive[i] ? ranks.of[i] : 0;
    Test test{std::min(positive, total - positive), 1, 2 * positive / total - 1};

    const bool is_tied = ranks.ties > 0 || sizes.size() < a.size();
    if (a.size() > (is_tied ? most_exact_tied_pairs : most_exact_pairs)) {
        test.p = normal_p(total / 2 - test.statistic, (n * (n + 1) * (2 * n + 1) - ranks.ties / 2) / 24);
        return test;
    }
    // Every choice of signs, counted by twice its sum of positive ranks, which is whole.
    std::vector<double> ways = {1};
    for (const double rank : ranks.of) {
        const auto twice = static_cast<std::size_t>(2 * rank);
        ways.resize(ways.size() + twice);
        for (std::size_t sum = ways.size(); sum-- > twice;) ways[sum] += ways[sum - twice];
    }
    test.p = exact_p(ways, 2 * test.statistic);
    return test;
}

Test rank_sum_test(const Sample& a, const Sample& b) {
    if (a.empty() || b.empty()) return {};
    Sample both = a;
    both.insert(both.end(), b.begin(), b.end());
    const Ranks ranks(both);
    const double pairs = count(a) * count(b);
    const double u =
        std::accumulate(ranks.of.begin(), ranks.of.begin() + std::ssize(a), -count(a) * (count(a) + 1) / 2);
    Test test{u, 1, 2 * u / pairs - 1};

    const std::size_t smaller = std::min(a.size(), b.size());
    if (smaller > most_exact_in_smaller_group || ranks.ties > 0) {
        const double n = count(both);
        test.p = normal_p(std::abs(u - pairs / 2) - 0.5, pairs / 12 * (n + 1 - ranks.ties / (n * (n - 1))));
        return test;
    }
    // The ways to get each U are the coefficients of a Gaussian binomial: the product of (1 - q^(m + i)) / (1 - q^i).
    std::vector<double> ways(a.size() * b.size() + 1);
    ways[0] = 1;
    for (std::size_t i = 1; i <= smaller; ++i) {
        const std::size_t power = both.size() - smaller + i;
        for (std::size_t k = ways.size(); k-- > power;) ways[k] -= ways[k - power];
        for (std::size_t k = i; k < ways.size(); ++k) ways[k] += ways[k - i];
    }
    test.p = exact_p(ways, std::min(u, pairs - u));
    return test;
}

Test friedman_test(const std::vector<Sample>& groups) {
    const double n = count(groups.front());
    const auto k = static_cast<double>(groups.size());
    Sample excess(groups.size());
    double ties = 0;
    for (std::size_t block = 0; block < groups.front().size(); ++block) {
        Sample matched;
        for (const Sample& group : groups) matched.push_back(group[block]);
        const Ranks ranks(matched);
        for (std::size_t group = 0; group < groups.size(); ++group) excess[group] += ranks.of[group] - (k + 1) / 2;
        ties += ranks.ties;
    }
    const double squares = std::inner_product(excess.begin(), excess.end(), excess.begin(), 0.0);
    return chi_squared_test(12 * squares / (n * k * (k + 1)), 1 - ties / (n * k * (k * k - 1)), groups.size());
}

Test kruskal_wallis_test(const std::vector<Sample>& groups) {
    Sample all;
    for (const Sample& group : groups) all.insert(all.end(), group.begin(), group.end());
    const Ranks ranks(all);
    const double n = count(all);
    double squares = 0;
    auto first = ranks.of.begin();
    for (const Sample& group : groups) {
        const double excess = std::accumulate(first, first + std::ssize(group), -count(group) * (n + 1) / 2);
        squares += excess * excess / count(group);
        first += std::ssize(group);
    }
    return chi_squared_test(12 * squares / (n * (n + 1)), 1 - ranks.ties / (n * n * n - n), groups.size());
}

std::vector<double> holm(const std::vector<double>& p) {
    std::vector<double> adjusted(p.size());
    double left = count(p);
    double most = 0;
    for (const std::size_t n : ascending_order(p)) adjusted[n] = most = std::clamp(p[n] * left--, most, 1.0);
    return adjusted;
}

std::vector<double> benjamini_hochberg(const std::vector<double>& p) {
    std::vector<double> adjusted(p.size());
    const std::vector<std::size_t> order = ascending_order(p);
    double least = 1;
    for (std::size_t rank = p.size(); rank > 0; --rank) {
        const std::size_t n = order[rank - 1];
        adjusted[n] = least = std::min(least, p[n] * count(p) / static_cast<double>(rank));
    }
    return adjusted;
}

}  // namespace shoal
