#include "render/math/wide.hpp"

#include <gtest/gtest.h>

#include "tests/math/gmp_printing.hpp"
#include "tests/support/dice.hpp"
#include "tests/support/exact.hpp"

namespace hadal {
namespace {

template <class Real>
class WideTest : public testing::Test {};
using Reals = testing::Types<float, double>;
TYPED_TEST_SUITE(WideTest, Reals, );

// Normalised, and within half a unit in the last place.
template <class Real>
bool is_nearest(Wide<Real> got, const mpq_class& wanted) {
    if (wanted == 0) return got == Wide<Real>();
    const Real size = std::abs(got.mantissa);
    return size >= 1 && size < 2 &&
           error_in(exact(Wide<Real>(1, got.exponent)), exact(got), wanted) <= std::numeric_limits<Real>::epsilon() / 2;
}

TYPED_TEST(WideTest, ArithmeticIsCorrectlyRoundedFarOutsideThePlainRange) {
    Dice dice;
    for (int i = 0; i < 3000; ++i) {
        const auto a = dice.wide<TypeParam>(-5000, 5000);
        const int gap = std::array{1, 60, 3000}[i % 3];
        const auto b = dice.wide<TypeParam>(a.exponent - gap, a.exponent + gap);
        ASSERT_TRUE(is_nearest(a + b, exact(a) + exact(b))) << i;
        ASSERT_TRUE(is_nearest(a - b, exact(a) - exact(b))) << i;
        ASSERT_TRUE(is_nearest(a * b, exact(a) * exact(b))) << i;
        ASSERT_TRUE(is_nearest(a / b, exact(a) / exact(b))) << i;
        ASSERT_EQ(a < b, exact(a) < exact(b)) << i;
    }
}

TYPED_TEST(WideTest, ZeroHasOneFormAndBehaves) {
    using Number = Wide<TypeParam>;
    const Number zero;
    const Number tiny(1.5, -1'000'000);
    EXPECT_EQ(Number(0), zero);
    EXPECT_EQ(tiny + -tiny, zero);
    EXPECT_EQ(tiny + zero, tiny);
    EXPECT_EQ(zero * zero * zero * zero * tiny, zero);
    EXPECT_EQ(zero / tiny, zero);
    EXPECT_EQ(scaled(zero, 1000), zero);
    EXPECT_TRUE(-tiny < zero && zero < tiny);
}

TYPED_TEST(WideTest, PlainSaturates) {
    using Number = Wide<TypeParam>;
    EXPECT_EQ(Number(-3.25).plain(), -3.25);
    EXPECT_EQ(Number(1, -5000).plain(), 0);
    EXPECT_GT(Number(1, 5000).plain(), std::numeric_limits<TypeParam>::max() / 2);
}

TEST(Wide, LogarithmUndoesThePower) {
    for (const double power : {-700'000.25, -1.0, 0.0, 0.5, 1023.75, 664'385.5}) {
        EXPECT_NEAR(log2_of(wide_exp2(power)), power, 1e-9);
    }
    EXPECT_NEAR(log10_of(Decimal::parse("2e5000").wide()), 5000.30103, 1e-5);
}

}  // namespace
}  // namespace hadal
