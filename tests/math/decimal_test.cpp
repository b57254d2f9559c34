#include "render/math/decimal.hpp"

#include <gmock/gmock.h>

#include "tests/math/gmp_printing.hpp"
#include "tests/support/dice.hpp"
#include "tests/support/exact.hpp"
#include "tests/support/refusal.hpp"

namespace hadal {
namespace {

using testing::HasSubstr;

std::string any_number(Dice& dice) {
    const std::string text = dice.coordinate(dice.whole(1, 80));
    return text + "e" + std::to_string(dice.whole(-400, 400));
}

std::string parse_refusal(const std::string& text) {
    return refusal([&] { Decimal::parse(text); });
}

TEST(Decimal, ReadsEverySpellingOfANumber) {
    for (const char* text : {"-0.5", "-.5", "-0,5", "−0.5", " -0.500\r\n", "-5E-001", "-0.05e+1", "\u00a0- 0.5"}) {
        EXPECT_EQ(Decimal::parse(text).to_string(), "-0.5") << text;
    }
    for (const char* text : {"0", "-0", "+0.", "0e99", "0,000"}) EXPECT_EQ(Decimal::parse(text), Decimal()) << text;
    EXPECT_EQ(Decimal::parse("1.00E014").to_scientific(), "1e14");
    EXPECT_EQ(Decimal::parse("010").to_string(), "10");
}

TEST(Decimal, ReadsThousandsAndPowers) {
    for (const char* text : {"1,500,000", "1,500,000.0", "1.5x10^6", "1.5 × 10^+6", "46875*2^5"}) {
        EXPECT_EQ(Decimal::parse(text).to_string(), "1500000") << text;
    }
    EXPECT_EQ(Decimal::parse("-10^-3").to_string(), "-0.001");
    EXPECT_EQ(Decimal::parse("2^100").to_string(), "1267650600228229401496703205376");
    EXPECT_EQ(Decimal::parse("2^-10").to_string(), "0.0009765625");
}

TEST(Decimal, RefusesWhatIsNotOneNumber) {
    for (const char* text :
         {"", ".", "-", "e5", "1e", "nan", "inf", "0x10", "1.2.3", "1,000,00", "--1", "1e2.5", "3^4", "10^"}) {
        EXPECT_THAT(parse_refusal(text), HasSubstr("is not a number")) << text;
    }
    EXPECT_THAT(parse_refusal(std::string(39, '1') + "é"), HasSubstr("1...' is not")) << "half a character";
    EXPECT_THAT(parse_refusal("1,000"), HasSubstr("write 1.000 or 1000"));
}

TEST(Decimal, KeepsToItsLimits) {
    const std::string longest(Decimal::max_digits, '7');
    EXPECT_EQ(Decimal::parse(longest).to_string(), longest);
    EXPECT_THAT(parse_refusal(longest + "7"), HasSubstr("digits"));
    EXPECT_EQ(Decimal::parse("1e-1000000").to_scientific(), "1e-1000000");
    EXPECT_THAT(parse_refusal("1e1000001"), HasSubstr("exponent"));
    EXPECT_THAT(parse_refusal("1e-99999999999999999999"), HasSubstr("exponent"));
}

TEST(Decimal, BothSpellingsKeepEveryDigit) {
    Dice dice;
    for (int i = 0; i < 500; ++i) {
        const std::string text = any_number(dice);
        const Decimal value = Decimal::parse(text);
        ASSERT_EQ(exact(value.to_string()), exact(text));
        ASSERT_EQ(exact(value.to_scientific()), exact(text));
        ASSERT_EQ(Decimal::parse(value.to_string()), value) << text;
    }
}

TEST(Decimal, AddsAndSubtractsExactly) {
    Dice dice;
    for (int i = 0; i < 500; ++i) {
        const Decimal a = Decimal::parse(any_number(dice));
        const Decimal b = Decimal::parse(any_number(dice));
        ASSERT_EQ(exact(a + b), exact(a) + exact(b));
        ASSERT_EQ(exact(a - b), exact(a) - exact(b));
        ASSERT_EQ(a + b - b, a);
    }
}

TEST(Decimal, RoundsToTheNearestPlace) {
    EXPECT_EQ(Decimal::parse("-0.25").rounded(1).to_string(), "-0.3");
    EXPECT_EQ(Decimal::parse("999.96").rounded(1).to_string(), "1000");
    Dice dice;
    for (int i = 0; i < 500; ++i) {
        const int places = dice.whole(-3, 24);
        const Decimal value = Decimal::parse(dice.coordinate(40));
        const mpq_class rounded = exact(value.rounded(places));
        ASSERT_LE(error_in(ten_to(-places), rounded, exact(value)), 0.5);
        ASSERT_EQ(mpq_class(rounded * ten_to(places)).get_den(), 1);
        const WideDouble wide = dice.wide(-80, 10);
        ASSERT_LE(error_in(ten_to(-places), exact(Decimal::rounded(wide, places)), exact(wide)), 0.5);
    }
}

TEST(Decimal, ConvertsToBinaryAsMpfrDoes) {
    Dice dice;
    for (int i = 0; i < 500; ++i) {
        const std::string text = any_number(dice);
        const int bits = i % 2 == 0 ? 53 : dice.whole(24, 2000);
        BigFloat wanted(bits);
        BigFloat got(bits);
        mpfr_set_str(wanted.get(), text.c_str(), 10, MPFR_RNDN);
        Decimal::parse(text).to_big(got);
        ASSERT_TRUE(mpfr_equal_p(got.get(), wanted.get())) << text;
        ASSERT_TRUE(bits != 53 || Decimal::parse(text).wide() == wanted.wide()) << text;
    }
}

TEST(Decimal, ShortestReadsBackAndAddsNoDigits) {
    Dice dice;
    for (int i = 0; i < 200; ++i) {
        const WideDouble value = dice.wide(-10, i < 180 ? 3000 : 600'000);
        ASSERT_EQ(Decimal::parse(Decimal::shortest(value).to_scientific()).wide(), value);
        const std::string digits = dice.digits(dice.whole(1, 15));
        const Decimal typed = Decimal::parse(digits + "e" + std::to_string(dice.whole(-20, 5000)));
        ASSERT_EQ(Decimal::shortest(typed.wide()).to_scientific(), typed.to_scientific());
    }
}

}  // namespace
}  // namespace hadal
