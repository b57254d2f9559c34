// A deep sample: its offsets from the reference orbit, and a bound on what rounding has done to them.
#pragma once

#include "render/formula/offsets/offset_interpreter.hpp"

namespace hadal {

// For floats and pairs of floats. All are exponents.
template <class Real>
struct OffsetTraits {
    // The range of plain offsets, and that of the reference's values in a plain step. Underflows within the step are
    // then far below the least offset that it may give.
    static constexpr int least_plain = -60;
    static constexpr int greatest_plain = 30;
    static constexpr int least_value = -110;
    static constexpr int greatest_value = 20;
    static constexpr int rounding = 1 - RealTraits<Real>::digits;  // of a step, beside its terms
    static constexpr int lost = rounding + 6;  // an error beside the offset that is more than rounding
    static constexpr int blurred = -16;        // one beside the value that may decide a test
    static constexpr int greatest_shift = -5;  // by which errors may move a sample, in samples
};

template <>
struct OffsetTraits<double> {
    static constexpr int least_plain = -500;
    static constexpr int greatest_plain = 300;
    static constexpr int least_value = -900;
    static constexpr int greatest_value = 100;
    static constexpr int rounding = -51;
    static constexpr int lost = -40;
    static constexpr int blurred = -30;
    static constexpr int greatest_shift = -7;
};

// A complex number with its exponent at hand. One of moderate size is kept plain, and another as its mantissa.
template <class Real>
struct SizedValue {
    Complex<Real> digits;
    int size = zero_exponent;

    SizedValue() = default;
    // It is normalised.
    HADAL_HD explicit SizedValue(WideComplex<Real> a) : digits(a.mantissa), size(a.exponent) {
        if (is_moderate()) digits = a.plain();
    }
    // It serves only if it is moderate or 0.
    HADAL_HD explicit SizedValue(Complex<Real> a) : digits(a), size(max(exponent_of(a.x), exponent_of(a.y))) {
        if (size == -RealTraits<Real>::max_exponent) size = zero_exponent;
    }

    [[nodiscard]] HADAL_HD bool is_zero() const { return size == zero_exponent; }
    [[nodiscard]] HADAL_HD bool is_moderate() const {
        return both(size >= OffsetTraits<Real>::least_plain, size <= OffsetTraits<Real>::greatest_plain);
    }
    [[nodiscard]] HADAL_HD WideComplex<Real> wide() const {
        const int shift = is_moderate() ? -size : 0;
        return {{scaled(digits.x, shift), scaled(digits.y, shift)}, size};
    }

    // The sum with a value of the orbit's table.
    [[nodiscard]] HADAL_HD SizedValue plus(const WideComplex<Real>& stored) const {
        if (const SizedValue sum(stored.mantissa + digits); stored.exponent == 0 && is_moderate() && sum.is_moderate())
            return sum;
        return SizedValue((stored.normalized() + wide()).normalized());
    }

    [[nodiscard]] HADAL_HD bool is_below(const SizedValue& other) const {
        return size < other.size || (size == other.size && taxicab(digits) < taxicab(other.digits));
    }
    // True if it is within 2^-bits of its own size from the other.
    [[nodiscard]] HADAL_HD bool is_near(const SizedValue& other, int bits) const {
        return size == other.size && !(scaled(taxicab(digits), -bits) < taxicab(digits - other.digits));
    }
};

// Of its variables, a function reads the first `count`.
//
// An error does what moving the sample by that error over the spacing of its time would. These shifts are added up in
// samples: those of jumps, which all err the same way, and the squares of those of roundings.
template <class Real, int Capacity>
struct PerturbedState {
    using Traits = OffsetTraits<Real>;

    // NOLINTBEGIN(*-avoid-c-arrays): std::array is not for device code
    SizedValue<Real> offsets[Capacity];
    SizedValue<Real> spacings[Capacity];  // the derivatives by the sample's place: about the distance to a neighbour
    // NOLINTEND(*-avoid-c-arrays)
    uint32_t row = 0;
    float jump_shift = 0;
    float shift_squared = 0;             // in all
    int greatest_error = zero_exponent;  // the exponent of the largest shift, which may be past a float's range

    // The exponent of the largest offset.
    [[nodiscard]] HADAL_HD int size(int count) const {
        int largest = offsets[0].size;
        for (int i = 1; i < count; ++i) largest = max(largest, offsets[i].size);
        return largest;
    }

    [[nodiscard]] HADAL_HD int largest_spacing(int count) const {
        int largest = spacings[0].size;
        for (int i = 1; i < count; ++i) largest = max(largest, spacings[i].size);
        return largest;
    }

    // The exponent of the largest spacing that an error in this variable is seen beside.
    [[nodiscard]] HADAL_HD int spacing_for(const OffsetLayout& layout, int variable) const {
        int largest = spacings[variable].size;
        for (int i = 0; Capacity > 1 && i < min(layout.variables, Capacity); ++i)
            largest = max(largest, (layout.feeds[variable] >> i & 1) != 0 ? spacings[i].size : zero_exponent);
        return largest;
    }

    HADAL_HD void add_rounding(const OffsetLayout& layout, int variable, int error_exponent) {
        shift_squared += RealTraits<float>::power_of_two(2 * shift_of(layout, variable, error_exponent));
    }
    HADAL_HD void add_jump_error(const OffsetLayout& layout, int variable, int error_exponent) {
        const float more = RealTraits<float>::power_of_two(shift_of(layout, variable, error_exponent));
        shift_squared += more * (2 * jump_shift + more);
        jump_shift += more;
    }

    [[nodiscard]] HADAL_HD bool is_shifted() const {
        return shift_squared > RealTraits<float>::power_of_two(2 * Traits::greatest_shift);
    }
    [[nodiscard]] HADAL_HD int shift_exponent() const { return max(exponent_of(shift_squared) >> 1, greatest_error); }

    // Where an orbit contracts, its spacing vanishes and the shift means nothing. So the error itself, which is the
    // shift times the spacing, must also have grown far past the rounding of the offset.
    [[nodiscard]] HADAL_HD bool has_lost_its_place(const OffsetLayout& layout, int count) const {
        return is_shifted() && shift_exponent() > reach(layout, count) + Traits::lost;
    }

    // True if the error is also large enough to decide a test. Until then the orbit may yet converge, and be right.
    [[nodiscard]] HADAL_HD bool has_strayed(const OffsetLayout& layout, int count) const {
        if (!has_lost_its_place(layout, count)) return false;
        bool is_large = false;
        for (int i = 0; i < count; ++i) is_large |= shift_exponent() + spacings[i].size > -50;
        return is_large;
    }

    // The exponent of the relative error that a jump may have: one that uses a 32nd of the greatest shift, and less as
    // they add up, so that even a million jumps stay within it.
    [[nodiscard]] HADAL_HD int jump_allowance(const OffsetLayout& layout, int count) const {
        constexpr int share = Traits::greatest_shift - 5;
        const int apart = reach(layout, count);
        return max(share - (apart == -zero_exponent ? 0 : max(apart, 0)) - 4 * max(exponent_of(jump_shift) - share, 0),
                   -50);
    }

    // The exponent of the offsets over the spacings: how many samples away the reference now seems. With no
    // spacing at all, it is above any other.
    [[nodiscard]] HADAL_HD int reach(const OffsetLayout& layout, int count) const {
        int largest = zero_exponent;
        for (int i = 0; i < count; ++i) {
            if (!spacings[i].is_zero()) largest = max(largest, offsets[i].size - spacing_for(layout, i));
        }
        return largest == zero_exponent ? -zero_exponent : largest;
    }

private:
    // As an exponent. A variable with no spacing is the same for the sample's neighbours, so an error in it moves
    // nothing.
    HADAL_HD int shift_of(const OffsetLayout& layout, int variable, int error_exponent) {
        const int shift = spacings[variable].is_zero() ? zero_exponent : error_exponent - spacing_for(layout, variable);
        greatest_error = max(greatest_error, shift);
        return max(min(shift, 40), -60);
    }
};

// Brent's method, on the offsets with which a sample rebases.
template <class Real, int Capacity>
struct RebaseDetector {
    SizedValue<Real> saved[Capacity];  // NOLINT(*-avoid-c-arrays): std::array is not for device code
    uint32_t saved_row = 0;
    uint32_t seen = 0;

    [[nodiscard]] HADAL_HD bool matches(const PerturbedState<Real, Capacity>& state, int count, int bits) const {
        bool same = seen != 0 && saved_row == state.row;
        for (int i = 0; i < count; ++i) same = same && state.offsets[i].is_near(saved[i], bits);
        return same;
    }

    HADAL_HD bool repeats(const PerturbedState<Real, Capacity>& state, int count) {
        const bool same = matches(state, count, min(RealTraits<Real>::digits - 2, 44));
        if (++seen; (seen & (seen - 1)) == 0) {
            for (int i = 0; i < count; ++i) saved[i] = state.offsets[i];
            saved_row = state.row;
        }
        return same;
    }
};

}  // namespace hadal
