// Expected values are from SciPy 1.17 with its default arguments, unless a formula is given.

#include "study/report/comparison.hpp"
#include "tests/support/catch.hpp"

namespace shoal::test {
namespace {

const Sample higher = {0.61, 0.58, 0.64, 0.55, 0.60, 0.66, 0.57, 0.63, 0.59, 0.62};
const Sample lower = {0.521, 0.592, 0.503, 0.484, 0.565, 0.536, 0.607, 0.518, 0.549, 0.47};
const Sample tied_a = {3, 5, 5, 2, 4, 4, 6, 3};
const Sample tied_b = {2, 5, 3, 3, 1, 2, 4, 3};
const Sample tied_c = {4, 6, 5, 4, 4, 7, 6, 2};

/// [i * step % modulus * scale for i in range(count)]
Sample sequence(int count, int step, int modulus, double scale = 1) {
    Sample values(static_cast<std::size_t>(count));
    int i = 0;
    for (double& value : values) value = (i++ * step % modulus) * scale;
    return values;
}

void check(const Test& test, double statistic, double p) {
    CHECK_THAT(test.statistic, near(statistic, 1e-12));
    CHECK_THAT(test.p, near(p, 1e-12));
}

}  // namespace

TEST_CASE("the signed-rank test is SciPy's wilcoxon, with ties, one seed and identical groups") {
    check(signed_rank_test(higher, lower), 4, 0.013671875);
    check(signed_rank_test(tied_a, tied_b), 1.5, 0.09375);
    check(signed_rank_test({2}, {1}), 0, 1);
    check(signed_rank_test(tied_a, tied_a), 0, 1);
    check(signed_rank_test(sequence(20, 7, 11), sequence(20, 3, 8)), 42.5, 0.10667033387478142);
    check(signed_rank_test(sequence(40, 7, 41, 1.01), sequence(40, 11, 43, 0.737)), 303, 0.22471533650341335);
    check(signed_rank_test(sequence(60, 7, 61, 1.01), sequence(60, 11, 67, 0.737)), 657, 0.08526198031655641);
    // Of the ranks 1 to 10, which sum to 55, the negative ones sum to 4.
    CHECK_THAT(signed_rank_test(higher, lower).effect, near((51.0 - 4) / 55, 1e-12));
    CHECK_THAT(signed_rank_test(lower, higher).effect, near((4.0 - 51) / 55, 1e-12));
}

TEST_CASE("the rank-sum test is SciPy's mannwhitneyu, with ties, one seed and identical groups") {
    check(rank_sum_test(higher, lower), 90, 0.0028272720911168077);
    check(rank_sum_test({0.61, 0.58, 0.64, 0.55}, lower), 35, 0.03596403596403597);
    check(rank_sum_test(tied_a, tied_b), 47, 0.11877131320789149);
    check(rank_sum_test({2}, {1}), 1, 1);
    check(rank_sum_test(tied_a, tied_a), 32, 1);
    check(rank_sum_test({1, 1, 1}, {1, 1, 1}), 4.5, 1);
    check(rank_sum_test(sequence(20, 7, 11), sequence(20, 3, 8)), 256, 0.1311670892621044);
}

TEST_CASE("the tests of many groups are SciPy's friedmanchisquare and kruskal") {
    check(friedman_test({tied_a, tied_b, tied_c}), 6.7407407407407405, 0.03437690279914742);
    check(kruskal_wallis_test({tied_a, {2, 5, 3, 3, 1}, tied_c}), 4.411025469168906, 0.11019401053698355);
    check(friedman_test({{1}, {3}, {2}}), 2, 0.36787944117144245);
    check(kruskal_wallis_test({{1}, {3}, {2}}), 2, 0.36787944117144245);
    check(kruskal_wallis_test({tied_a, tied_a, tied_a}), 0, 1);
    check(friedman_test({tied_a, tied_a, tied_a}), 0, 1);  // SciPy divides 0 by 0
}

TEST_CASE("a median's interval is that of SciPy's quantile_test, or the range where that has none") {
    const auto check_ranks = [](int count, double low, double coverage) {
        const MedianInterval found = median_interval(sequence(count, 7, count));
        CHECK(found.median == (count - 1) / 2.0);
        CHECK(found.low == low);
        CHECK(found.high == count - 1 - low);
        CHECK_THAT(found.coverage, near(coverage, 1e-9));
    };
    check_ranks(1, 0, 0);
    check_ranks(5, 0, 0.9375);
    check_ranks(6, 0, 0.96875);
    check_ranks(10, 1, 0.978515625);
    check_ranks(30, 9, 0.9572260547429323);
    check_ranks(2000, 955, 0.9534471795082164);
    CHECK(std::isnan(median({})));
}

TEST_CASE("p-values are adjusted by Holm's formula, and as by SciPy's false_discovery_control") {
    const std::vector<double> p = {0.01, 0.04, 0.03, 0.005, 0.04, 0.6};
    const std::vector<double> by_holm = {5 * 0.01, 3 * 0.04, 4 * 0.03, 6 * 0.005, 3 * 0.04, 0.6};
    const std::vector<double> by_fdr = {0.03, 0.048, 0.048, 0.03, 0.048, 0.6};
    for (std::size_t n = 0; n < p.size(); ++n) {
        CHECK_THAT(holm(p)[n], near(by_holm[n], 1e-15));
        CHECK_THAT(benjamini_hochberg(p)[n], near(by_fdr[n], 1e-15));
    }
    CHECK(holm({0.7, 0.8}) == std::vector<double>{1, 1});
}

TEST_CASE("settings are compared in pairs where they have the same seeds, and otherwise as groups") {
    const std::vector<std::uint32_t> seeds = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9};
    const Comparison found = compare({{seeds, higher}, {}, {{0, 1, 2, 3}, {0.61, 0.58, 0.64, 0.55}}, {seeds, lower}});
    CHECK(found.settings == 3);
    CHECK_FALSE(found.is_paired);
    REQUIRE(found.pairs.size() == 3);
    CHECK(found.pairs[1].settings == std::array<std::size_t, 2>{0, 3});
    check(found.pairs[1].test, 4, 0.013671875);
    CHECK_THAT(found.pairs[1].a12, near(90.0 / 100, 1e-12));
    CHECK_THAT(found.pairs[1].holm, near(3 * 0.013671875, 1e-12));
    check(found.pairs[2].test, 35, 0.03596403596403597);

    const Comparison many = compare(std::vector<SeedScores>(100, {seeds, higher}));
    CHECK_FALSE(many.has_all_pairs);
    CHECK(many.pairs.size() == 99);
}

}  // namespace shoal::test
