#include "render/deep/steppers/digits.hpp"

#include <gmpxx.h>

namespace hadal {
namespace {

// In a word that holds one digit. GMP calls them nails.
size_t unused_bits(const DigitFormat& format) { return 64 - format.bits; }

}  // namespace

std::vector<int64_t> DigitFormat::split(const BigFloat& value, int count) const {
    const int later_bits = bits * (count - 1);
    BigFloat shifted(mpfr_get_prec(value.get()));
    mpfr_mul_2si(shifted.get(), value.get(), first_places + later_bits, MPFR_RNDN);
    mpz_class whole;
    mpfr_get_z(whole.get_mpz_t(), shifted.get(), MPFR_RNDD);
    const mpz_class first = whole >> later_bits;
    // The added bit keeps the leading zeros.
    whole -= (first - 1) << later_bits;
    std::vector<int64_t> digits(count);
    mpz_export(digits.data(), nullptr, 1, sizeof(int64_t), 0, unused_bits(*this), whole.get_mpz_t());
    // GMP's own conversions take a long, which has 32 bits on Windows.
    digits[0] = sgn(first) * static_cast<int64_t>(mpz_getlimbn(first.get_mpz_t(), 0));
    return digits;
}

void DigitFormat::join(std::span<const int64_t> digits, BigFloat& value) const {
    std::vector<int64_t> carried(digits.begin(), digits.end());
    for (size_t i = carried.size() - 1; i > 0; --i) carried[i - 1] += carried[i] >> bits;
    const int later_bits = bits * static_cast<int>(carried.size() - 1);
    mpz_class whole;
    mpz_import(whole.get_mpz_t(), carried.size() - 1, 1, sizeof(int64_t), 0, unused_bits(*this), carried.data() + 1);
    constexpr int half = 32;
    const mpz_class first =
        (mpz_class(static_cast<int32_t>(carried[0] >> half)) << half) + static_cast<uint32_t>(carried[0]);
    whole += first << later_bits;
    mpfr_set_z_2exp(value.get(), whole.get_mpz_t(), -first_places - later_bits, MPFR_RNDN);
}

}  // namespace hadal
