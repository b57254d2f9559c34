// Iterates z^2 + c in fixed point with AVX-512 IFMA: two products a step, and only the upper half of each.
#ifdef __x86_64__
#include <immintrin.h>

#include <algorithm>
#include <array>

#include "render/deep/steppers/digits.hpp"
#include "render/deep/steppers/stepper.hpp"

namespace hadal {
namespace {

constexpr int lanes = 8;
constexpr int digit_bits = 52;
constexpr DigitFormat ifma_format{digit_bits, 0};
constexpr int64_t digit_mask = (int64_t{1} << digit_bits) - 1;
constexpr int bias_log2 = 3;
constexpr int64_t bias = 1 << bias_log2;
// The products that are left out add up to less than this many bits of the last digit.
constexpr int guard_bits = 10;
constexpr int most_digits = 496;  // a column's sum must stay below 2^63
static_assert(ifma_format.digits_for(most_ifma_bits + guard_bits) <= most_digits);

// The zeros before and after its digits let loads hang over either end.
struct alignas(64) Number {
    std::array<int64_t, lanes + most_digits + lanes> storage{};
    int64_t* digits() { return storage.data() + lanes; }
    [[nodiscard]] const int64_t* digits() const { return storage.data() + lanes; }
};

// x, y, x + y and x - y are stored with a bias added, since IFMA multiplies unsigned digits.
struct Numbers {
    Number x, y, sum, difference, c_x, c_y, next_x, next_y;
};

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

class IfmaStepper final : public Stepper {
public:
    IfmaStepper(const BigComplex& c, int most_bits)
        : Stepper(fixed_point_range), most_digits_(digits_for(most_bits)), digits_(most_digits_) {
        assign(n_.c_x, c.x);
        assign(n_.c_y, c.y);
        set(BigComplex(64));
    }

    Vec2 step(int bits) override {
        const int digits = std::min(digits_for(bits), most_digits_);
        // The operands are cut only after the step, since a step that spreads the samples spreads their rounding too.
        const int working = std::max(digits, digits_);
        multiply(n_, working, vectors_for(working));
        for (int i = vectors_for(digits) * lanes; i < digits_; ++i)
            n_.x.digits()[i] = n_.y.digits()[i] = n_.sum.digits()[i] = n_.difference.digits()[i] = 0;
        digits_ = digits;
        settle(n_, digits, vectors_for(digits));
        return {plain_value(n_.x), plain_value(n_.y)};
    }

    [[nodiscard]] WideVec2 wide() const override { return {value(n_.x), value(n_.y)}; }

    void get(BigComplex& z) const override {
        for (const auto& [number, part] : {std::pair(&n_.x, &z.x), std::pair(&n_.y, &z.y)}) {
            std::vector<int64_t> digits(number->digits(), number->digits() + digits_);
            digits[0] -= bias;
            ifma_format.join(digits, *part);
        }
    }
    void set(const BigComplex& z) override {
        assign(n_.next_x, z.x);
        assign(n_.next_y, z.y);
        digits_ = most_digits_;
        settle(n_, digits_, vectors_for(digits_));
    }

private:
    static int digits_for(int bits) { return ifma_format.digits_for(bits + guard_bits); }
    static int vectors_for(int digits) { return (digits + lanes - 1) / lanes; }

    void assign(Number& number, const BigFloat& value) const {
        number = {};
        std::ranges::copy(ifma_format.split(value, most_digits_), number.digits());
        number.digits()[0] += bias;
    }
    [[nodiscard]] WideDouble value(const Number& number) const {
        return ifma_format.leading_value(number.digits()[0] - bias, number.digits(), digits_);
    }
    [[nodiscard]] double plain_value(const Number& number) const {
        const int64_t* digits = number.digits();
        const auto first = static_cast<double>((digits[0] - bias) * (digit_mask + 1) + digits[1]);
        if (std::abs(first) < 256) return ifma_format.plain_value(digits[0] - bias, digits, digits_);
        return (first + static_cast<double>(digits[2]) * 0x1p-52) * 0x1p-52;
    }

    Numbers n_;
    int most_digits_;
    int digits_;  // in use; the operands' later ones are zero
};

}  // namespace

std::unique_ptr<Stepper> make_ifma_stepper(const BigComplex& c, int most_bits) {
    return std::make_unique<IfmaStepper>(c, most_bits);
}

}  // namespace hadal
#endif
