// A typed formula's reference orbit and its linear jumps, as the stage reads them in the back end's memory.
#pragma once

#include "render/formula/offsets/offset_interpreter.hpp"

namespace hadal {

// A map of the plane that is linear over the reals: the images of 1 and of i.
struct WidePartials {
    WideValue along_x;
    WideValue along_y;

    // Not normalised.
    HADAL_HD WideValue operator()(const WideValue& a) const {
        return WideValue{along_x.mantissa * a.mantissa.x, along_x.exponent + a.exponent} +
               WideValue{along_y.mantissa * a.mantissa.y, along_y.exponent + a.exponent};
    }
};

// What is known of the step from one point of the orbit. Sizes are exponents.
struct OrbitRow {
    // For each variable: the terms within its next offset that are not linear are under this times the offsets squared.
    int curvatures[most_deep_variables]{};  // NOLINT(*-avoid-c-arrays): std::array is not for device code
    int noise_exponent = zero_exponent;     // the reference's own rounding
    int gap_exponent = 0;                   // the largest of its gaps
    int jump_exponent = zero_exponent - 1;  // no jump begins here with larger offsets
    bool is_plain = false;                  // all its values are of moderate size
};

// A jump's error, relative to the offsets, is 2^typed_jump_error_log2 times the sum of these weights, each times its
// offset. They are exponents too.
struct JumpWeights {
    int of_variables = 0;
    int of_point = 0;
};
constexpr int typed_jump_error_log2 = -18;

struct JumpChoice {
    uint32_t steps = 0;  // 0 if there is no jump
    uint32_t index = 0;
    int error_exponent = 0;
};

struct OrbitTable {
    static constexpr uint32_t shortest_jump_log2 = 1;

    const OrbitRow* rows = nullptr;
    const WideValue* values = nullptr;  // a row of columns for each
    // The jumps of 2^k steps begin at multiples of that from first_jump_row. The shortest come first.
    const JumpWeights* jump_weights = nullptr;
    const WidePartials* jump_slopes = nullptr;  // each jump's Jacobian, by the variables and the point
    uint32_t first_jump_row = 0;
    uint32_t base_row = 0;  // the gaps are distances from this row's variables,
    uint32_t wrap_row = 0;  // but the last row's from this one's
    uint32_t last_row = 0;  // it has no step
    bool wraps = false;
    bool overflows = false;  // in the step from the last row
    // If it overflows or has settled on a fixed point, a sample with smaller offsets than this does the same.
    int close_exponent = zero_exponent;

    // The three in the middle are exponents. The allowance is that of its relative error.
    [[nodiscard]] HADAL_HD JumpChoice longest_jump(uint32_t row, int offsets, int point, int allowance,
                                                   uint64_t left) const {
        JumpChoice choice;
        if (row < first_jump_row) return choice;
        const uint32_t along = row - first_jump_row;
        uint32_t first = 0;
        for (uint32_t level = shortest_jump_log2;; ++level) {
            const uint32_t steps = 1U << level;
            const uint32_t count = (last_row - first_jump_row) >> level;
            if ((along & (steps - 1)) != 0 || (along >> level) >= count || steps > left) return choice;
            const JumpWeights weights = jump_weights[first + (along >> level)];
            // Each factor is under twice, or three times, its power of two.
            const int use = max(weights.of_variables + offsets, weights.of_point + point) + 4;
            if (use > min(0, allowance - typed_jump_error_log2)) return choice;
            choice = {steps, first + (along >> level), use + typed_jump_error_log2};
            first += count;
        }
    }
};

// The samples whose error has passed its bound, and which must be done again from another reference.
struct Suspects {
    uint8_t* marks = nullptr;      // for each sample: 0, or more the greater its error
    uint32_t exempt = UINT32_MAX;  // the sample for which the reference was made

    HADAL_HD void clear(uint32_t index) const { marks[index] = 0; }
    HADAL_HD bool mark(uint32_t index, int excess_log2) const {
        if (index == exempt) return false;
        marks[index] = static_cast<uint8_t>(1 + max(min(excess_log2, 200), 0));
        return true;
    }
};

}  // namespace hadal
