// Reference orbits and their linear jumps, as the Perturbed stage reads them in the back end's memory.
#pragma once

#include "render/formula/offsets/offset_interpreter.hpp"

namespace hadal {

// A map of the plane that is linear over the reals: the images of 1 and of i.
template <class Real>
struct WidePartials {
    WideComplex<Real> along_x;
    WideComplex<Real> along_y;

    // Not normalised.
    HADAL_HD WideComplex<Real> operator()(const WideComplex<Real>& a) const {
        return WideComplex<Real>{along_x.mantissa * a.mantissa.x, along_x.exponent + a.exponent} +
               WideComplex<Real>{along_y.mantissa * a.mantissa.y, along_y.exponent + a.exponent};
    }
};

// A cycle has no test. Once z has this exponent it is about to escape, and from a smaller one a step of this degree
// does not overflow a float. It is at least 3.
constexpr int escaping_exponent(int degree) { return degree > 8 ? 48 / degree : 6; }

// Why there is no step from a row.
enum class OrbitEnd : uint8_t {
    none,
    wraps,      // it is back at the base row's point, and every sample rebases
    open,       // the orbit was not followed further; a sample rebases if it can
    settles,    // on a fixed point
    overflows,  // in that step
};

// What is known of the step from one point of an orbit. Sizes are exponents.
struct alignas(16) OrbitRow {
    static constexpr int no_gap = greatest_wide_exponent;

    int value_exponent = 0;                 // that of z
    int gap_exponent = no_gap;              // the largest of the variables' distances from the base row
    int jump_exponent = zero_exponent - 1;  // no jump begins here with larger offsets
    uint8_t phase = 0;
    OrbitEnd end = OrbitEnd::none;
    bool is_plain = false;               // all its values are of moderate size
    int noise_exponent = zero_exponent;  // the reference's own rounding
    uint32_t base_row = 0;               // onto which a sample rebases
    uint32_t first_jump = 0;             // the longest that begins here
    int close_exponent = zero_exponent;  // if the orbit settles or overflows, so does a sample with smaller offsets
};

// A jump's use is the sum of its weights, each times its offset, and may be 1 at most. Its error, relative to the
// offsets, is 2^linear_jump_error_log2 times that, or less if it has a JumpBend. The weights are exponents too. The
// jump after one that is not the shortest is its first half.
struct alignas(16) LinearJump {
    int variable_weight = 0;
    int point_weight = 0;
    uint32_t steps = 0;
    bool is_shortest : 1 = true;
    bool is_along_axis : 1 = false;  // its weights leave out the folds along the real axis, and it has an AxisMargin
    int point_error : 30 = 0;        // of its JumpBend: the relative error, for each unit of the point's offset
};
constexpr int linear_jump_error_log2 = -18;

// Between folds, a cycle's steps keep angles. So its jumps have further terms, as those of z^2 + c do: with
// w = z + beta c and t = w 2^t_shift, the Jacobian is applied to z + w (coefficients[0] t + coefficients[1] t^2 + ...).
template <class Real>
struct JumpBend {
    static constexpr int terms = 3;
    static constexpr int t_log2 = -4;  // at a use of 1

    WidePartials<Real> beta;
    Complex<Real> coefficients[terms];  // NOLINT(*-avoid-c-arrays): std::array is not for device code
    int t_shift = 0;

    // Adds those terms to z, and returns their derivative by w.
    HADAL_HD Complex<Real> bend(WideComplex<Real>& z, const WideComplex<Real>& c) const {
        const WideComplex<Real> w = z + beta(c);
        const Complex<Real> t = w.at(-t_shift);
        Complex<Real> sum = coefficients[terms - 1];
        Complex<Real> slope = sum * Real(terms + 1.0F);
        for (int i = terms - 2; i >= 0; --i) {
            sum = mul_add(sum, t, coefficients[i]);
            slope = mul_add(slope, t, coefficients[i] * Real(static_cast<float>(i + 2)));
        }
        z = z + WideComplex<Real>{w.mantissa * sum * t, w.exponent};
        return slope * t;
    }

    [[nodiscard]] HADAL_HD WideComplex<Real> bent_tangent(const WideComplex<Real>& dz, const WideComplex<Real>& dc,
                                                          Complex<Real> slope) const {
        return dz + (dz + beta(dc)) * WideComplex<Real>{slope, 0};
    }
};

// A sample stays on the reference's side of the real axis throughout a jump if it begins on that side, and far enough
// from the axis: by 2^least, and by 2^point_weight times its point's offset.
struct alignas(16) AxisMargin {
    Wide<float> height;  // the reference's Im z
    int least = 0;
    int point_weight = 0;

    [[nodiscard]] HADAL_HD bool holds(Wide<float> height_offset, int point) const {
        const Wide<float> own = height + height_offset;
        return own.mantissa * height.mantissa > 0 && own.exponent >= max(least, point_weight + point);
    }
};

struct JumpChoice {
    uint32_t steps = 0;  // 0 if there is no jump
    uint32_t index = 0;
    int error_exponent = 0;
};

// Bounds on the terms within a variable's next offset that are not linear, as exponents. The first is a factor on the
// square of the largest offset. Several variables' offsets may differ greatly in size, so those have a second bound,
// for which each input's offset is first scaled up as the reference's spacings say.
struct Curvatures {
    const int* row;
    int variables;

    [[nodiscard]] HADAL_HD static constexpr int width(int variables) { return variables == 1 ? 1 : 3 * variables + 1; }
    [[nodiscard]] HADAL_HD int plain(int variable) const { return row[variable]; }
    [[nodiscard]] HADAL_HD int scaled(int variable) const { return row[variables + variable]; }
    // The point is the last input.
    [[nodiscard]] HADAL_HD int scale(int input) const { return row[2 * variables + input]; }
};

// Samples begin at its first row.
template <class Real>
struct OrbitTable {
    const OrbitRow* rows = nullptr;
    const WideComplex<Real>* values = nullptr;  // a row of columns for each
    const int* curvatures = nullptr;            // for each row, as Curvatures reads them
    const LinearJump* jumps = nullptr;
    const WidePartials<Real>* jump_slopes = nullptr;  // each jump's Jacobian, by the variables and the point
    const JumpBend<Real>* jump_bends = nullptr;       // only a cycle has these two
    const AxisMargin* axis_margins = nullptr;

    // The three in the middle are exponents. The allowance is that of its relative error. `height_offset()` gives that
    // of Im z.
    template <bool IsCycle, class HeightOffset>
    [[nodiscard]] HADAL_HD JumpChoice longest_jump(uint32_t first, int offsets, int point, int allowance, uint64_t left,
                                                   const HeightOffset& height_offset) const {
        for (uint32_t index = first;; ++index) {
            const LinearJump jump = jumps[index];
            // Each factor is under twice, or three times, its power of two.
            const int use = max(jump.variable_weight + offsets, jump.point_weight + point) + 4;
            int error = use + linear_jump_error_log2;
            if constexpr (IsCycle) {
                const int t = max(min(use, 0), -64) + JumpBend<Real>::t_log2;
                error = max((JumpBend<Real>::terms + 1) * t + 1, jump.point_error + point + 4);
            }
            if (use <= 0 && error <= allowance && jump.steps <= left &&
                (!IsCycle || !jump.is_along_axis || axis_margins[index].holds(height_offset(), point)))
                return {jump.steps, index, error};
            if (jump.is_shortest) return {};
        }
    }
};

// The samples whose error has passed its bound, and which must be done again from another reference.
struct Suspects {
    uint8_t* marks = nullptr;      // for each sample: 0, or more the greater its error
    uint8_t* any = nullptr;        // set with each mark
    uint32_t exempt = UINT32_MAX;  // the sample for which the reference was made

    HADAL_HD void clear(uint32_t index) const { marks[index] = 0; }
    HADAL_HD bool mark(uint32_t index, int excess_log2) const {
        if (index == exempt) return false;
        marks[index] = static_cast<uint8_t>(1 + max(min(excess_log2, 200), 0));
#ifdef __CUDACC__
        *any = 1;
#else
        __atomic_store_n(any, 1, __ATOMIC_RELAXED);
#endif
        return true;
    }
};

}  // namespace hadal
