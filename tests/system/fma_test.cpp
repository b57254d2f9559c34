#include "render/system/windows/software_fma.hpp"

#include <gtest/gtest.h>

#include "render/math/big_float.hpp"
#include "render/math/real.hpp"
#include "tests/support/dice.hpp"

namespace hadal {
namespace {

template <class Real>
Real rounded_once(Real a, Real b, Real c) {
    BigFloat sum(1000);
    mpfr_set_d(sum.get(), a, MPFR_RNDN);
    mpfr_mul_d(sum.get(), sum.get(), b, MPFR_RNDN);
    mpfr_add_d(sum.get(), sum.get(), c, MPFR_RNDN);
    if constexpr (std::is_same_v<Real, float>) return mpfr_get_flt(sum.get(), MPFR_RNDN);
    return static_cast<Real>(mpfr_get_d(sum.get(), MPFR_RNDN));
}

template <class Real>
void check_fma() {
    constexpr int digits = std::numeric_limits<Real>::digits;
    Dice dice(1);
    int unlike_two_roundings = 0;
    for (int round = 0; round < 6000; ++round) {
        auto a = static_cast<Real>(dice.real(-2, 2));
        auto b = static_cast<Real>(dice.real(-2, 2));
        Real c = round % 3 == 0 ? -a * b : static_cast<Real>(dice.real(-2, 2));
        if (round % 3 == 1) {
            // The product lies half way between two numbers, and a tiny term decides.
            a = 1 + std::ldexp(static_cast<Real>(2 * dice.whole(0, 99) + 1), 1 - digits);
            b = dice.flag() ? 1.5 : -1.5;
            c = std::ldexp(c, -3 * digits);
        }
        ASSERT_EQ(mul_add(a, b, c), rounded_once(a, b, c)) << round;
        ASSERT_EQ(software_fma(a, b, c), rounded_once(a, b, c)) << round;
        unlike_two_roundings += a * b + c != rounded_once(a, b, c) ? 1 : 0;
    }
    EXPECT_GT(unlike_two_roundings, 2800);
}

TEST(FusedMultiplyAdd, RoundsOnceInFloats) { check_fma<float>(); }
TEST(FusedMultiplyAdd, RoundsOnceInDoubles) { check_fma<double>(); }

}  // namespace
}  // namespace hadal
