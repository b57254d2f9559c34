#include "render/deep/quadratic_stepper.hpp"

#include <algorithm>

#ifdef __x86_64__
#include <immintrin.h>
#endif

namespace hadal {
namespace {

constexpr int lanes = QuadraticStepper::lanes;
constexpr int digit_bits = 52;
constexpr int64_t digit_mask = (int64_t{1} << digit_bits) - 1;
constexpr int bias_log2 = 3;
constexpr int64_t bias = 1 << bias_log2;
// The products that are left out add up to less than this many bits of the last digit.
constexpr int guard_bits = 10;

using Numbers = QuadraticStepper::Numbers;

int digits_for(int bits) { return 1 + (bits + guard_bits + digit_bits - 1) / digit_bits; }

// Enough for the whole orbit: a Julia set's samples may come as near as the square of their spacing.
int most_digits_for(const OrbitSpec& spec) {
    const int depth = spec.z_spacing.mantissa == 0 ? -spec.c_spacing.exponent : -2 * spec.z_spacing.exponent;
    return digits_for(std::max(depth, 0) + 192);
}

// Rounds down, so that every digit but the first is positive.
void convert(const Decimal& value, int count, int64_t* digits) {
    BigFloat big(mpfr_prec_t{digit_bits} * count + 64);
    value.to_big(big);
    mpfr_mul_2si(big.get(), big.get(), digit_bits * (count - 1), MPFR_RNDN);
    mpz_class whole;
    mpfr_get_z(whole.get_mpz_t(), big.get(), MPFR_RNDD);
    for (int i = count - 1; i > 0; --i, whole >>= digit_bits)
        digits[i] = static_cast<int64_t>(mpz_fdiv_ui(whole.get_mpz_t(), digit_mask + 1));
    digits[0] = whole.get_si();
}

// The value of biased digits. Leading ones that cancel do so exactly.
WideDouble leading_value(const int64_t* digits, int count) {
    double value = static_cast<double>(digits[0] - bias) * 0x1p52 + static_cast<double>(digits[1]);
    int i = 2;
    do {
        value = value * 0x1p52 + static_cast<double>(digits[i++]);
    } while (std::abs(value) < 0x1p56 && i < count);
    return WideDouble(value, -digit_bits * (i - 1));
}

#ifdef __x86_64__
#define HADAL_IFMA [[gnu::target("avx512f,avx512ifma")]]

using Vector = __m512i;

HADAL_IFMA Vector load(const int64_t* digits) { return _mm512_loadu_si512(digits); }
HADAL_IFMA void store(int64_t* digits, Vector value) { _mm512_store_si512(digits, value); }
HADAL_IFMA Vector in_whole_part(int vector, int64_t value) {
    return _mm512_maskz_set1_epi64(vector == 0 ? 1 : 0, value);
}

// Moves carries towards the whole part, one vector after another from the last.
class Carrier {
public:
    HADAL_IFMA Carrier() : below_(_mm512_setzero_si512()) {}

    HADAL_IFMA Vector carried(Vector columns, int vector) {
        const __mmask8 fraction = vector == 0 ? 0xfe : 0xff;
        const Vector mask = _mm512_set1_epi64(digit_mask);
        Vector incoming = below_;
        below_ = _mm512_setzero_si512();
        // One round leaves a digit out of range about once in 2^40, unless the number is a short fraction.
        do {
            const Vector carries = columns >> digit_bits;
            below_ += carries;
            columns = _mm512_mask_and_epi64(columns, fraction, columns, mask) +
                      _mm512_maskz_alignr_epi64(0xff, incoming, carries, 1);
            incoming = _mm512_setzero_si512();
        } while (_mm512_mask_cmpgt_epu64_mask(fraction, columns, mask) != 0);
        return columns;
    }

private:
    Vector below_;  // lane 0 holds the carry out of the vector before
};

// Eight columns of a product.
struct Columns {
    const int64_t* a;
    const int64_t* b;  // at the first column
    Vector low{};
    Vector high{};

    // Digit i of a meets these digits of b: the low halves belong here, and the high halves of the ones after.
    HADAL_IFMA void add_row(int i) {
        const Vector digit = _mm512_set1_epi64(a[i]);
        low = _mm512_madd52lo_epu64(low, digit, load(b - i));
        high = _mm512_madd52hi_epu64(high, digit, load(b - i + 1));
    }
};

// Sets next_x and next_y to the columns of z^2 + c, biased and not yet carried. With the bias K,
// ab = (a + K)(b + K) - K ((a + K) + (b + K)) + K^2.
HADAL_IFMA void multiply(Numbers& n, int digits, int vectors) {
    for (int vector = 0; vector < vectors; ++vector) {
        const int first = vector * lanes;
        Columns real{n.sum.digits(), n.difference.digits() + first};
        Columns imaginary{n.x.digits(), n.y.digits() + first};
        Columns real_odd = real;
        Columns imaginary_odd = imaginary;
        const int rows = std::min(first + lanes + 1, digits);
        for (int i = 0; i + 1 < rows; i += 2) {
            real.add_row(i);
            imaginary.add_row(i);
            real_odd.add_row(i + 1);
            imaginary_odd.add_row(i + 1);
        }
        if (rows % 2 != 0) {
            real.add_row(rows - 1);
            imaginary.add_row(rows - 1);
        }
        const Vector square = in_whole_part(vector, bias * bias);
        const Vector x = (real.low + real.high) + (real_odd.low + real_odd.high) +
                         (square - ((load(real.a + first) + load(real.b)) << bias_log2));
        const Vector y = (imaginary.low + imaginary.high) + (imaginary_odd.low + imaginary_odd.high) +
                         (square - ((load(imaginary.a + first) + load(imaginary.b)) << bias_log2));
        store(n.next_x.digits() + first, x + load(n.c_x.digits() + first));
        store(n.next_y.digits() + first, y + y + load(n.c_y.digits() + first));
    }
}

// Carries next_x and next_y into the four operands of the next step. Digits from `digits` on become zero, so that
// the bias is taken off the very number that was multiplied.
HADAL_IFMA void settle(Numbers& n, int digits, int vectors) {
    Carrier for_x, for_y, for_sum, for_difference;
    auto kept = static_cast<__mmask8>(0xffU >> (vectors * lanes - digits));
    for (int vector = vectors - 1; vector >= 0; --vector, kept = 0xff) {
        const int first = vector * lanes;
        const Vector x = _mm512_maskz_mov_epi64(kept, for_x.carried(load(n.next_x.digits() + first), vector));
        const Vector y = _mm512_maskz_mov_epi64(kept, for_y.carried(load(n.next_y.digits() + first), vector));
        store(n.x.digits() + first, x);
        store(n.y.digits() + first, y);
        store(n.sum.digits() + first, for_sum.carried(x + y - in_whole_part(vector, bias), vector));
        store(n.difference.digits() + first, for_difference.carried(x - y + in_whole_part(vector, bias), vector));
    }
}

bool has_ifma() { return __builtin_cpu_supports("avx512ifma") != 0; }
#else
void multiply(Numbers&, int, int) {}
void settle(Numbers&, int, int) {}
bool has_ifma() { return false; }
#endif

int vectors_for(int digits) { return (digits + lanes - 1) / lanes; }

}  // namespace

bool QuadraticStepper::suits(const OrbitSpec& spec) {
    const auto small = [](const Point& point) {
        return std::max(point.re.wide().exponent, point.im.wide().exponent) < escaped_exponent;
    };
    return has_ifma() && most_digits_for(spec) <= most_digits && small(spec.c) && small(spec.start);
}

QuadraticStepper::QuadraticStepper(const OrbitSpec& spec) : most_digits_(most_digits_for(spec)), digits_(most_digits_) {
    Numbers& n = *numbers_;
    for (const auto& [value, number] : {std::pair(&spec.start.re, &n.next_x), std::pair(&spec.start.im, &n.next_y),
                                        std::pair(&spec.c.re, &n.c_x), std::pair(&spec.c.im, &n.c_y)}) {
        convert(*value, digits_, number->digits());
        number->digits()[0] += bias;
    }
    settle(n, digits_, vectors_for(digits_));
}

WideVec2 QuadraticStepper::step(int bits) {
    Numbers& n = *numbers_;
    const int digits = std::min(digits_for(bits), most_digits_);
    // The operands are cut only after the step, since a step that spreads the samples spreads their rounding too.
    const int working = std::max(digits, digits_);
    multiply(n, working, vectors_for(working));
    for (int i = vectors_for(digits) * lanes; i < digits_; ++i) {
        n.x.digits()[i] = n.y.digits()[i] = n.sum.digits()[i] = n.difference.digits()[i] = 0;
    }
    digits_ = digits;
    settle(n, digits, vectors_for(digits));
    return {leading_value(n.x.digits(), digits), leading_value(n.y.digits(), digits)};
}

}  // namespace hadal
