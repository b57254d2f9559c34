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

// A jump's error, relative to the offsets, is 2^linear_jump_error_log2 times the sum of its weights, each times its
// offset. The weights are exponents too. The jump after one that is not the shortest is its first half.
struct alignas(16) LinearJump {
    int variable_weight = 0;
    int point_weight = 0;
    uint32_t steps = 0;
    bool is_shortest = true;
};
constexpr int linear_jump_error_log2 = -18;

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

    // The three in the middle are exponents. The allowance is that of its relative error.
    [[nodiscard]] HADAL_HD JumpChoice longest_jump(uint32_t first, int offsets, int point, int allowance,
                                                   uint64_t left) const {
        for (uint32_t index = first;; ++index) {
            const LinearJump jump = jumps[index];
            // Each factor is under twice, or three times, its power of two.
            const int use = max(jump.variable_weight + offsets, jump.point_weight + point) + 4;
            if (use <= min(0, allowance - linear_jump_error_log2) && jump.steps <= left)
                return {jump.steps, index, use + linear_jump_error_log2};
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
