// Hadal's own elementary functions against the library's in long double.
#include <gtest/gtest.h>

#include <complex>
#include <numbers>

#include "render/math/big_float.hpp"
#include "render/math/complex_functions.hpp"
#include "tests/support/dice.hpp"

namespace hadal::test {
namespace {

using Exact = std::complex<long double>;

// The sine or the cosine of x + iy. MinGW's own lose their accuracy beside the multiples of pi.
Exact exact_sin_cos(double x, long double y, bool is_cosine) {
    BigFloat sine(100);
    BigFloat cosine(100);
    mpfr_set_d(cosine.get(), x, MPFR_RNDN);
    mpfr_sin_cos(sine.get(), cosine.get(), cosine.get(), MPFR_RNDN);
    const long double s = mpfr_get_ld(sine.get(), MPFR_RNDN);
    const long double c = mpfr_get_ld(cosine.get(), MPFR_RNDN);
    return is_cosine ? Exact(c * std::cosh(y), -s * std::sinh(y)) : Exact(s * std::cosh(y), c * std::sinh(y));
}

template <class Real>
class Elementary : public testing::Test {
protected:
    // In roundings of `size`, or else of the true value's.
    static long double error_of(Complex<Real> got, Exact truth, long double size = 0) {
        return std::abs(Exact(got.x, got.y) - truth) / std::max(std::abs(truth), size) /
               std::numeric_limits<Real>::epsilon();
    }
};
using RealTypes = testing::Types<float, double>;
TYPED_TEST_SUITE(Elementary, RealTypes, );

TYPED_TEST(Elementary, AreWithinAFewRoundings) {
    using Real = TypeParam;
    Dice dice;
    for (int i = 0; i < 20'000; ++i) {
        // Every second one lies beside a multiple of pi / 16, where the reductions change.
        const Real turn = i % 2 == 0 ? dice.wide<Real>(-30, 12).plain()
                                     : static_cast<Real>(dice.whole(-99, 99) * std::numbers::pi / 16);
        const Real rise = dice.wide<Real>(-30, 5).plain();
        ASSERT_LT(this->error_of(complex_exp<Real>({rise, turn}), std::exp(Exact(rise, turn))), 3);
        const long double size = std::abs(turn) > 1 ? 1e-3 : 0;
        for (const bool cosine : {false, true})
            ASSERT_LT(
                this->error_of(complex_sin_cos<Real>({turn, rise}, cosine), exact_sin_cos(turn, rise, cosine), size),
                4);

        const int most = RealTraits<Real>::max_exponent - 3;
        const Complex<Real> a =
            on_unit_circle(turn) * dice.wide<Real>(i % 3 == 0 ? -1 : -most, i % 3 == 0 ? 0 : most).plain();
        const Exact exact(a.x, a.y == 0 ? 0 : a.y);
        ASSERT_LT(this->error_of(complex_log(a), std::log(exact), 1), 3) << exact;
        ASSERT_LT(this->error_of(complex_sqrt(a), std::sqrt(exact)), 3) << exact;
        ASSERT_LT(this->error_of({complex_modulus(a), 0}, std::abs(exact)), 2) << exact;
        ASSERT_LT(this->error_of(complex_quotient<Real>({1, 1}, a), Exact(1, 1) / exact), 3) << exact;
    }
}

TYPED_TEST(Elementary, EndsOfTheRangeAndTheCutAreAsStated) {
    using Real = TypeParam;
    constexpr Real infinity = std::numeric_limits<Real>::infinity();
    EXPECT_EQ(complex_exp<Real>({-1e6, 1}), Complex<Real>{});
    EXPECT_EQ(complex_exp<Real>({}), (Complex<Real>{1, 0}));
    EXPECT_EQ(complex_log<Real>({1, 0}), Complex<Real>{});
    EXPECT_EQ(complex_sqrt<Real>({}), Complex<Real>{});
    EXPECT_EQ(complex_power<Real>({}, {2.5, 0}), Complex<Real>{});
    EXPECT_EQ(complex_sqrt<Real>({-4, -0.0}), (Complex<Real>{0, 2}));
    EXPECT_EQ(complex_log<Real>({-1, -0.0}).y, std::numbers::pi_v<Real>);
    EXPECT_LT(norm(on_unit_circle<Real>(1e30F)), 1.01);
    for (const Real bad : {infinity, std::numeric_limits<Real>::quiet_NaN()}) {
        for (const Complex<Real> a : {Complex<Real>{bad, 1}, {1, bad}}) {
            for (const auto result : {complex_exp(a), complex_log(a), complex_sqrt(a), complex_sin_cos(a, false)})
                EXPECT_FALSE(is_finite(result)) << a.x << " " << a.y;
        }
    }
    EXPECT_FALSE(is_finite(complex_exp<Real>({1e6, 1})));
    EXPECT_FALSE(is_finite(complex_log<Real>({})));
}

}  // namespace
}  // namespace hadal::test
