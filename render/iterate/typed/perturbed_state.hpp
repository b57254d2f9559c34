// A deep sample of a typed formula: its offsets from the reference orbit, and a bound on what rounding has done to
// them.
#pragma once

#include "render/formula/offsets/offset_interpreter.hpp"

namespace hadal {

// A complex number with its exponent at hand. One of moderate size is kept plain, and another as its mantissa.
struct SizedValue {
    static constexpr int least_plain = -500;
    static constexpr int greatest_plain = 300;

    Vec2 digits;
    int size = zero_exponent;

    SizedValue() = default;
    // It is normalised.
    HADAL_HD explicit SizedValue(WideValue a) : digits(a.mantissa), size(a.exponent) {
        if (is_moderate()) digits = a.plain();
    }
    // It serves only if it is moderate or 0.
    HADAL_HD explicit SizedValue(Vec2 a) : digits(a), size(max(exponent_of(a.x), exponent_of(a.y))) {
        if (size == exponent_of(0.0)) size = zero_exponent;
    }

    [[nodiscard]] HADAL_HD bool is_zero() const { return size == zero_exponent; }
    [[nodiscard]] HADAL_HD bool is_moderate() const { return both(size >= least_plain, size <= greatest_plain); }
    [[nodiscard]] HADAL_HD WideValue wide() const {
        return {is_moderate() ? digits * RealTraits<double>::power_of_two(-size) : digits, size};
    }
};

// The most by which rounding may move a sample, in samples.
constexpr float greatest_shift = 0x1p-7F;

// Of its variables, a function reads the first `count`.
template <int Capacity>
struct PerturbedState {
    // NOLINTBEGIN(*-avoid-c-arrays): std::array is not for device code
    SizedValue offsets[Capacity];
    SizedValue spacings[Capacity];  // the derivatives by the sample's place: about the distance to a neighbour
    double measures[most_criteria]{};
    // NOLINTEND(*-avoid-c-arrays)
    uint32_t row = 0;
    // The errors so far, each over the spacing of its time: how far they have in effect moved the sample.
    float shift = 0;
    int greatest_error = zero_exponent;  // the exponent of the largest of them, which may be past a float's range

    // The exponent of the largest offset.
    [[nodiscard]] HADAL_HD int size(int count) const {
        int largest = zero_exponent;
        for (int i = 0; i < count; ++i) largest = max(largest, offsets[i].size);
        return largest;
    }

    // The exponent of the largest spacing that an error in this variable is seen beside.
    [[nodiscard]] HADAL_HD int spacing_for(const OffsetLayout& layout, int variable) const {
        int largest = zero_exponent;
        for (int i = 0; i < layout.variables; ++i)
            largest = max(largest, (layout.feeds[variable] >> i & 1) != 0 ? spacings[i].size : zero_exponent);
        return largest;
    }

    // A variable with no spacing is the same for the sample's neighbours, so an error in it moves nothing.
    HADAL_HD void charge(const OffsetLayout& layout, int variable, int error_exponent) {
        if (spacings[variable].is_zero()) return;
        const int error = error_exponent - spacing_for(layout, variable);
        shift += RealTraits<float>::power_of_two(min(error, 64));
        greatest_error = max(greatest_error, error);
    }

    [[nodiscard]] HADAL_HD int shift_exponent() const { return max(exponent_of(shift), greatest_error); }

    // Where an orbit contracts, its spacing vanishes and the shift means nothing. So the error itself, which is the
    // shift times the spacing, must also have grown far past the rounding of the offset.
    [[nodiscard]] HADAL_HD bool has_lost_its_place(const OffsetLayout& layout) const {
        return shift > greatest_shift && shift_exponent() > reach(layout) - 40;
    }

    // True if the error is also large enough to decide a test. Until then the orbit may yet converge, and be right.
    [[nodiscard]] HADAL_HD bool has_strayed(const OffsetLayout& layout) const {
        if (!has_lost_its_place(layout)) return false;
        bool is_large = false;
        for (int i = 0; i < layout.variables; ++i) is_large |= shift_exponent() + spacings[i].size > -50;
        return is_large;
    }

    // The exponent of the relative error that a jump may have: one that shifts the sample by 2^-12, and less as the
    // shift adds up, so that even a million jumps stay within its bound.
    [[nodiscard]] HADAL_HD int jump_allowance(const OffsetLayout& layout) const {
        const int apart = reach(layout) == -zero_exponent ? 0 : max(reach(layout), 0);
        return max(-12 - apart - 4 * max(shift_exponent() + 12, 0), -50);
    }

    // The exponent of the offsets over the spacings: how many samples away the reference now seems. With no
    // spacing at all, it is above any other.
    [[nodiscard]] HADAL_HD int reach(const OffsetLayout& layout) const {
        int largest = zero_exponent;
        for (int i = 0; i < layout.variables; ++i) {
            if (!spacings[i].is_zero()) largest = max(largest, offsets[i].size - spacing_for(layout, i));
        }
        return largest == zero_exponent ? -zero_exponent : largest;
    }

    // A result of 0 may have underflowed, unless what it replaces was 0 too.
    [[nodiscard]] HADAL_HD bool is_plain_after(const PerturbedState& before, int count) const {
        bool plain = true;
        for (int i = 0; i < count; ++i) {
            plain &= either(offsets[i].is_moderate(), both(offsets[i].is_zero(), before.offsets[i].is_zero()));
            plain &= either(spacings[i].is_moderate(), both(spacings[i].is_zero(), before.spacings[i].is_zero()));
        }
        return plain;
    }

    // True if each offset is within 2^-bits of its own size from another's.
    [[nodiscard]] HADAL_HD bool is_near(const SizedValue* others, int bits, int count) const {
        bool near = true;
        for (int i = 0; i < count; ++i) {
            const int apart = (offsets[i].wide() - others[i].wide()).normalized().exponent;
            near &= apart == zero_exponent || apart < offsets[i].size - bits;
        }
        return near;
    }
};

// Brent's method, on the offsets with which a sample rebases.
template <int Capacity>
struct RebaseDetector {
    SizedValue saved[Capacity];  // NOLINT(*-avoid-c-arrays): std::array is not for device code
    uint32_t saved_row = 0;
    uint32_t seen = 0;

    HADAL_HD bool repeats(const PerturbedState<Capacity>& state, int count) {
        const bool same = seen != 0 && saved_row == state.row && state.is_near(&saved[0], 44, count);
        if (++seen; (seen & (seen - 1)) == 0) {
            for (int i = 0; i < count; ++i) saved[i] = state.offsets[i];
            saved_row = state.row;
        }
        return same;
    }
};

}  // namespace hadal
