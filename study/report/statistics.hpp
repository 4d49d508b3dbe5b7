// Rank statistics for a handful of seeds. Each test is two-sided, and chooses between its exact distribution and the
// normal one as SciPy's default does, so that a reader can get the same p-value from runs.csv. No value is NaN.
#pragma once

#include <cmath>
#include <vector>

namespace shoal {

using Sample = std::vector<double>;

/// NaN for an empty sample.
double median(Sample sample);

/// A median, and an interval between two of the values that holds the population's with a chance of `coverage`,
/// whatever the distribution. That is at least 95% from six values on; with fewer, the interval is their range.
struct MedianInterval {
    double median = NAN;
    double low = NAN;
    double high = NAN;
    double coverage = 0;
};
MedianInterval median_interval(Sample sample);

/// With nothing to tell the groups apart, p is 1.
struct Test {
    double statistic = 0;
    double p = 1;
    double effect = 0;  ///< the rank-biserial correlation of two groups, positive if the first is the larger
};

/// Wilcoxon's test of pairs. Equal pairs are dropped.
Test signed_rank_test(const Sample& a, const Sample& b);

/// Mann and Whitney's U, of `a`.
Test rank_sum_test(const Sample& a, const Sample& b);

/// For three or more groups. In Friedman's, the values at one index are matched.
Test friedman_test(const std::vector<Sample>& groups);
Test kruskal_wallis_test(const std::vector<Sample>& groups);

/// Adjusts a family of p-values to bound the chance of any false finding, or else the expected share of them.
std::vector<double> holm(const std::vector<double>& p);
std::vector<double> benjamini_hochberg(const std::vector<double>& p);

}  // namespace shoal
