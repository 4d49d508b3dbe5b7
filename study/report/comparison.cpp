#include "study/report/comparison.hpp"

#include <algorithm>

namespace shoal {
namespace {

constexpr std::size_t most_settings_for_all_pairs = 64;

PairComparison compare_pair(const std::vector<SeedScores>& settings, std::size_t first, std::size_t second) {
    const SeedScores& a = settings[first];
    const SeedScores& b = settings[second];
    const Test unpaired = rank_sum_test(a.values, b.values);
    const bool is_paired = a.seeds == b.seeds;
    return {{first, second},
            is_paired,
            is_paired ? signed_rank_test(a.values, b.values) : unpaired,
            (unpaired.effect + 1) / 2};
}

}  // namespace

Comparison compare(const std::vector<SeedScores>& settings) {
    std::vector<std::size_t> scored;
    std::vector<Sample> samples;
    for (std::size_t n = 0; n < settings.size(); ++n) {
        if (settings[n].values.empty()) continue;
        scored.push_back(n);
        samples.push_back(settings[n].values);
    }
    Comparison result;
    result.settings = scored.size();
    result.is_paired =
        std::ranges::all_of(scored, [&](std::size_t n) { return settings[n].seeds == settings[scored[0]].seeds; });
    if (scored.size() > 2) result.overall = result.is_paired ? friedman_test(samples) : kruskal_wallis_test(samples);

    result.has_all_pairs = scored.size() <= most_settings_for_all_pairs;
    std::vector<double> p;
    for (std::size_t first = 0; first < (result.has_all_pairs ? scored.size() : 1); ++first) {
        for (std::size_t second = first + 1; second < scored.size(); ++second) {
            p.push_back(result.pairs.emplace_back(compare_pair(settings, scored[first], scored[second])).test.p);
        }
    }
    const std::vector<double> by_holm = holm(p);
    const std::vector<double> by_fdr = benjamini_hochberg(p);
    for (std::size_t n = 0; n < p.size(); ++n) {
        result.pairs[n].holm = by_holm[n];
        result.pairs[n].fdr = by_fdr[n];
    }
    return result;
}

}  // namespace shoal
