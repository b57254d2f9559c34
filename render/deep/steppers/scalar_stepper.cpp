// Iterates z^2 + c in fixed point with 64-bit products, in code that is unrolled for each length.
//
// Digits of 57 bits leave room for signs and sums, so a whole column of products is added up with no carry, and only
// the upper half of the columns is formed.
#include <algorithm>
#include <array>
#include <utility>

#include "render/deep/steppers/digits.hpp"
#include "render/deep/steppers/stepper.hpp"

namespace hadal {
namespace {

__extension__ using Product = __int128;

constexpr DigitFormat scalar_format{57, 57};
// The columns that are left out add up to less than this many bits of the last digit.
constexpr int scalar_guard_bits = 9;
constexpr int most_scalar_digits = scalar_format.digits_for(most_scalar_bits + scalar_guard_bits);
constexpr int most_unrolled_digits = 16;

struct ScalarNumbers {
    std::array<int64_t, most_scalar_digits> x{}, y{}, c_x{}, c_y{};
};

// Digit k of the result is the upper part of column k, and the lower part of column k - 1. A pair of digits takes three
// products, as in Karatsuba's method. The digits are replaced from the last on, which no later column reads.
template <class Count>
[[gnu::always_inline]] inline void square_and_add(ScalarNumbers& n, Count digits) {
    constexpr int64_t mask = (int64_t{1} << scalar_format.bits) - 1;
    Product real = 0;
    Product imaginary = 0;
#pragma GCC unroll 16
    for (int k = digits - 1; k >= 0; --k) {
        Product xx = 0;
        Product yy = 0;
        Product sums = 0;
#pragma GCC unroll 8
        for (int i = 0, j = k; i < j; ++i, --j) {
            xx += Product{n.x[i]} * n.x[j];
            yy += Product{n.y[i]} * n.y[j];
            sums += Product{n.x[i] + n.y[i]} * (n.x[j] + n.y[j]);
        }
        real += 2 * (xx - yy);
        imaginary += 2 * (sums - xx - yy);
        if (k % 2 == 0) {
            const int64_t x = n.x[k / 2];
            const int64_t y = n.y[k / 2];
            real += Product{x + y} * (x - y);
            imaginary += Product{x + x} * y;
        }
        if (k + 1 < digits) {
            n.x[k + 1] = static_cast<int64_t>(real += n.c_x[k + 1]) & mask;
            n.y[k + 1] = static_cast<int64_t>(imaginary += n.c_y[k + 1]) & mask;
        }
        real >>= scalar_format.bits;
        imaginary >>= scalar_format.bits;
    }
    n.x[0] = static_cast<int64_t>(real) + n.c_x[0];
    n.y[0] = static_cast<int64_t>(imaginary) + n.c_y[0];
}

template <int Digits>
void scalar_step(ScalarNumbers& n, int digits) {
    if constexpr (Digits > most_unrolled_digits) {
        square_and_add(n, digits);
    } else {
        square_and_add(n, std::integral_constant<int, Digits>());
    }
}

constexpr auto scalar_steps = []<int... Less>(std::integer_sequence<int, Less...>) {
    return std::array{scalar_step<Less + 1>...};
}(std::make_integer_sequence<int, most_unrolled_digits + 1>());

class ScalarStepper final : public Stepper {
public:
    ScalarStepper(const BigComplex& c, int most_bits)
        : Stepper(fixed_point_range), most_digits_(digits_for(most_bits)), digits_(most_digits_) {
        std::ranges::copy(scalar_format.split(c.x, digits_), numbers_.c_x.begin());
        std::ranges::copy(scalar_format.split(c.y, digits_), numbers_.c_y.begin());
    }

    Vec2 step(int bits) override {
        const int digits = std::min(digits_for(bits), most_digits_);
        // The operands are cut only after the step, since a step that spreads the samples spreads their rounding too.
        const int working = std::max(digits, digits_);
        scalar_steps[std::min(working - 1, most_unrolled_digits)](numbers_, working);
        for (int i = digits_ = digits; i < working; ++i) numbers_.x[i] = numbers_.y[i] = 0;
        return {plain_value(numbers_.x.data()), plain_value(numbers_.y.data())};
    }

    [[nodiscard]] WideVec2 wide() const override { return {value(numbers_.x.data()), value(numbers_.y.data())}; }

    void get(BigComplex& z) const override {
        scalar_format.join(std::span(numbers_.x).first(digits_), z.x);
        scalar_format.join(std::span(numbers_.y).first(digits_), z.y);
    }
    void set(const BigComplex& z) override {
        digits_ = most_digits_;
        std::ranges::copy(scalar_format.split(z.x, digits_), numbers_.x.begin());
        std::ranges::copy(scalar_format.split(z.y, digits_), numbers_.y.begin());
    }

private:
    static int digits_for(int bits) { return scalar_format.digits_for(bits + scalar_guard_bits); }

    [[nodiscard]] WideDouble value(const int64_t* digits) const {
        return scalar_format.leading_value(digits[0], digits, digits_);
    }
    [[nodiscard]] double plain_value(const int64_t* digits) const {
        if (std::abs(digits[0]) < 4096) return scalar_format.plain_value(digits[0], digits, digits_);
        // The low bits of the first digit are added apart, so that there is one rounding that matters.
        const double rest = static_cast<double>(digits[1]) * 0x1p-57 + static_cast<double>(digits[0] & 1023);
        return (static_cast<double>(digits[0] & ~int64_t{1023}) + rest) * 0x1p-57;
    }

    ScalarNumbers numbers_;
    int most_digits_;
    int digits_;  // in use; the later ones of x and y are zero
};

}  // namespace

std::unique_ptr<Stepper> make_scalar_stepper(const BigComplex& c, int most_bits) {
    return std::make_unique<ScalarStepper>(c, most_bits);
}

}  // namespace hadal
