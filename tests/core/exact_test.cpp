#include <cmath>
#include <limits>

#include "core/random.hpp"
#include "tests/support/catch.hpp"

namespace shoal::test {
namespace {

constexpr float infinity = std::numeric_limits<float>::infinity();

double units_in_last_place(float found, double expected) {
    const int exponent = std::max(std::ilogb(expected), -126);
    return std::abs(found - expected) / std::ldexp(1.0, exponent - 23);
}

/// Over about 200,000 floats of each sign, spread evenly by their bits up to `limit`.
template <class Error>
double worst_error(float limit, const Error& error) {
    double worst = 0;
    for (std::uint32_t bits = 1; bits <= exact::sh_bits(limit); bits += 5303) {
        for (const float sign : {1.0F, -1.0F}) {
            const double found = error(sign * exact::sh_from_bits(bits));
            worst = found <= worst ? worst : found;
            if (std::isnan(found)) return found;
        }
    }
    return worst;
}

}  // namespace

TEST_CASE("exact functions are within a few units in the last place of double precision") {
    const auto ulps = [](float limit, float (*ours)(float), double (*theirs)(double)) {
        return worst_error(limit, [&](float x) { return units_in_last_place(ours(x), theirs(x)); });
    };
    CHECK(ulps(1e4F, exact::sin, std::sin) < 2);
    CHECK(ulps(1e4F, exact::cos, std::cos) < 2);
    CHECK(ulps(88.7F, exact::exp, std::exp) < 1.5);
    CHECK(ulps(50, exact::tanh, std::tanh) < 2);
    CHECK(worst_error(3e38F, [](float x) {
              return units_in_last_place(exact::log(std::abs(x)), std::log(std::abs(double{x})));
          }) < 2);
    for (const float x : {-3.0F, 0.7F}) {
        CHECK(worst_error(1e30F, [&](float y) {
                  return units_in_last_place(exact::atan2(y, x), std::atan2(double{y}, double{x}));
              }) < 3);
    }
    CHECK(worst_error(1e6F, [](float x) { return std::abs(exact::sin(x) - std::sin(double{x})); }) < 2e-7);
}

TEST_CASE("inversesqrt is within a unit in the last place, exact at 1, and finite at 0") {
    CHECK(worst_error(3e38F, [](float x) {
              const float normal = std::max(std::abs(x), std::numeric_limits<float>::min());
              return units_in_last_place(exact::inversesqrt(normal), 1 / std::sqrt(double{normal}));
          }) < 1.1);
    CHECK(exact::inversesqrt(1) == 1);
    CHECK(std::isfinite(exact::inversesqrt(0)));
    CHECK(std::isnan(exact::inversesqrt(NAN)));
}

TEST_CASE("the controllers' activation is odd, bounded and within 6e-5 of tanh") {
    CHECK(worst_error(3e38F, [](float x) { return std::abs(exact::sh_squash(x) - std::tanh(double{x})); }) < 6e-5);
    CHECK(worst_error(3e38F, [](float x) { return std::abs(exact::sh_squash(x)); }) <= 1);
    CHECK(worst_error(3e38F, [](float x) { return std::abs(exact::sh_squash(x) + exact::sh_squash(-x)); }) == 0);
    CHECK(exact::sh_squash(0) == 0);
}

TEST_CASE("exact functions meet zero, infinity and NaN as C's do") {
    CHECK(exact::exp(-infinity) == 0);
    CHECK(exact::exp(-200) == 0);
    CHECK(exact::exp(89) == infinity);
    CHECK(exact::exp(0) == 1);
    CHECK(exact::log(0) == -infinity);
    CHECK(exact::log(1) == 0);
    CHECK(exact::log(infinity) == infinity);
    CHECK(exact::tanh(-infinity) == -1);
    CHECK(exact::atan2(0, 0) == 0);
    CHECK(exact::atan2(0, -1) == exact::PI);
    CHECK(std::isnan(exact::log(-1)));
    CHECK(std::isnan(exact::sin(infinity)));
    for (const auto function : {exact::sin, exact::cos, exact::exp, exact::log, exact::tanh, exact::sh_squash}) {
        CHECK(std::isnan(function(NAN)));
    }
    CHECK(std::isnan(exact::atan2(NAN, 0)));
    CHECK(std::isnan(exact::atan2(0, NAN)));
    CHECK(worst_error(3e38F, [](float x) { return std::abs(exact::cos(x)); }) <= 1);
}

TEST_CASE("Threefry gives the known answers published with Random123") {
    using Words = std::vector<std::uint32_t>;
    const auto block = [](exact::sh_words counter, exact::sh_words key) {
        const exact::sh_words found = exact::sh_threefry(counter, key);
        return Words{found.a, found.b, found.c, found.d};
    };
    CHECK(block({}, {}) == Words{0x9c6ca96a, 0xe17eae66, 0xfc10ecd4, 0x5256a7d8});
    CHECK(block({~0U, ~0U, ~0U, ~0U}, {~0U, ~0U, ~0U, ~0U}) == Words{0x2a881696, 0x57012287, 0xf6c7446e, 0xa16a6732});
    CHECK(block({0x243f6a88, 0x85a308d3, 0x13198a2e, 0x03707344}, {0xa4093822, 0x299f31d0, 0x082efa98, 0xec4e6c89}) ==
          Words{0x59cd1dbb, 0xb8879579, 0x86b5d00c, 0xac8b6d84});
}

TEST_CASE("draws have the moments of their distributions") {
    constexpr std::size_t draws = 400'000;
    Mean uniform;
    Mean normal;
    Mean variance;
    Mean kurtosis;
    for (std::size_t n = 0; n < draws; ++n) {
        const exact::sh_words words = random_words({}, n, 0);
        const float z = exact::sh_normal_from(words.a, words.b);
        uniform.add(exact::sh_uniform_from(words.c));
        normal.add(z);
        variance.add(z * z);
        kurtosis.add(z * z * z * z);
    }
    const double four_errors = 4 / std::sqrt(double{draws});
    CHECK_THAT(uniform.value(), near(0.5, four_errors / std::sqrt(12.0)));
    CHECK_THAT(normal.value(), near(0, four_errors));
    CHECK_THAT(variance.value(), near(1, four_errors * std::sqrt(2.0)));
    CHECK_THAT(kurtosis.value(), near(3, four_errors * std::sqrt(96.0)));
    CHECK(exact::sh_uniform_from(~0U) < 1);
    CHECK(std::isfinite(exact::sh_normal_from(~0U, 0)));
}

}  // namespace shoal::test
