#include "render/deep/typed/typed_orbit.hpp"

#include <algorithm>
#include <deque>
#include <utility>

#include "render/deep/typed/orbit_start.hpp"
#include "render/deep/typed/step_bounds.hpp"

namespace hadal {
namespace {

constexpr int first_spare_bits = 96;
// The reference's rounding must stay this far below the spacing, unless the orbit is contracting.
constexpr int least_spare_bits = 40;
constexpr int most_doublings = 4;  // of the precision
// Samples that are close to the reference end within this many steps of it.
constexpr uint64_t steps_past_end = 64;
// A plain step's underflows are then far below the least offset that it may give.
constexpr int greatest_plain_exponent = 100;
constexpr int least_plain_exponent = -900;

// Gives a number of moderate size the exponent 0. False for another.
bool make_plain(WideValue& value) {
    if (value.exponent != zero_exponent &&
        (value.exponent < least_plain_exponent || value.exponent > greatest_plain_exponent))
        return false;
    value = {value.plain(), 0};
    return true;
}

std::vector<NodeId> all_roots(const OffsetProgram& program) {
    const NormalForm& form = program.form;
    std::vector<NodeId> roots{form.goes_on, form.newton_move.value_or(form.goes_on)};
    for (const auto* list :
         {&form.starts, &form.nexts, &program.values.columns, &program.values.constants, &program.values.margins})
        roots.insert(roots.end(), list->begin(), list->end());
    for (size_t i = 0; i < form.nexts.size(); ++i) {
        for (const PartialNodes slopes : program.jacobian[i])
            roots.insert(roots.end(), {slopes.along_x, slopes.along_y});
        roots.insert(roots.end(), {program.start_slopes[i].along_x, program.start_slopes[i].along_y});
    }
    return roots;
}

// Iterates the orbit at one precision. Samples leave it at its end, or rebase there, and their error bound says whether
// that was good enough. So these reasons to end it decide only the cost:
// - The iteration limit, an overflow, or the formula's test a while ago.
// - The spacing has grown so far that every sample has gone on directly.
// - It is back at an earlier point, to within the samples' offsets or because it has fallen into a cycle.
class TypedOrbitIterator {
public:
    TypedOrbitIterator(const TypedOrbitSpec& spec, int bits, BuildControl& control)
        : spec_(spec),
          control_(control),
          bits_(bits),
          values_(form_.graph, all_roots(spec.program), bits),
          difference_(bits) {
        for (auto* state : {&next_, &base_, &saved_}) {
            for (size_t i = 0; i < variables_; ++i) state->emplace_back(bits);
        }
    }

    // Nothing if `may_fail` and the precision is too low.
    std::optional<TypedOrbit> run(bool may_fail) {
        begin();
        std::optional<uint64_t> ended_at;
        for (uint32_t n = 0;; ++n) {
            for (size_t i = 0; i < variables_; ++i) variable(i).assign(next_[i]);
            values_.compute_varying();
            add_row(n);
            if (settles() || wraps(n) || has_spread()) break;
            orbit_.shape.overflows = !is_finite(values_.rounded(form_.nexts[0]).mantissa);
            if (orbit_.shape.overflows || (ended_at && n > *ended_at + steps_past_end)) break;
            orbit_.cut_by_limit = n == spec_.limit;
            if (orbit_.cut_by_limit) break;
            const bool overflows = leaves_doubles(BigEvaluator::rounded(variable(0)), values_.rounded(form_.nexts[0]));
            if (!ended_at && (overflows || values_.rounded(form_.goes_on).mantissa.x == 0)) ended_at = n;
            add_step(ended_at.has_value());
            if (may_fail && !ended_at && lacks_bits()) return std::nullopt;
            control_.count(1);
        }
        // An orbit that wraps stands for all later steps, in which its rounding may grow.
        if (may_fail && orbit_.shape.wraps && !has_contracted_ && shift_exponent_ > -least_spare_bits)
            return std::nullopt;
        if (orbit_.shape.overflows) {
            bounds_.update(values_);
            orbit_.shape.close_exponent = -bounds_.relative_weight().exponent - 10;
        }
        orbit_.shape.last_row = static_cast<uint32_t>(orbit_.rows.size() - 1);
        orbit_.shape.first_jump_row = std::min(1U, orbit_.shape.last_row);
        return std::move(orbit_);
    }

private:
    BigComplex& variable(size_t i) { return values_[spec_.program.values.columns[i]]; }
    // In the last row.
    WideValue& gap(size_t i) {
        return *(orbit_.values.end() - layout_.columns + layout_.gap_column(static_cast<int>(i)));
    }
    [[nodiscard]] WidePartials rounded(PartialNodes nodes) const {
        return {values_.rounded(nodes.along_x), values_.rounded(nodes.along_y)};
    }

    void begin() {
        BigComplex point(bits_);
        spec_.point.re.to_big(point.x);
        spec_.point.im.to_big(point.y);
        begin_orbit(values_, bits_, form_, spec_.parameters, spec_.view_inputs, point, &control_);
        for (const NodeId node : spec_.program.values.constants) {
            constants_are_plain_ &= make_plain(orbit_.constants.emplace_back(values_.rounded(node)));
        }
        for (size_t i = 0; i < variables_; ++i) {
            next_[i].assign(values_[form_.starts[i]]);
            spacings_.push_back(rounded(spec_.program.start_slopes[i])(spec_.spacing).normalized());
        }
    }

    // Writes the distances from `state` into the last row's gaps, and returns their largest exponent.
    int write_gaps(const std::deque<BigComplex>& state) {
        int largest = zero_exponent;
        for (size_t i = 0; i < variables_; ++i) {
            difference_.assign(variable(i));
            difference_.subtract(state[i]);
            gap(i) = BigEvaluator::rounded(difference_);
            largest = std::max(largest, is_finite(gap(i).mantissa) ? gap(i).exponent : greatest_wide_exponent);
        }
        return largest;
    }

    // The base is the first row in which no root or power is taken of 0, since only offsets of 0 can step from there.
    void add_row(uint32_t n) {
        OrbitRow& row = orbit_.rows.emplace_back();
        row.is_plain = constants_are_plain_;
        bool is_regular = true;
        for (const NodeId node : spec_.program.values.columns) {
            WideValue& value = orbit_.values.emplace_back(values_.rounded(node));
            is_regular &= is_finite(value.mantissa);
            row.is_plain &= make_plain(value);
        }
        if (!has_base_) {
            for (size_t i = 0; i < variables_; ++i) base_[i].assign(variable(i));
            orbit_.shape.base_row = n;
            has_base_ = is_regular || n == 2;
        }
        row.gap_exponent = write_gaps(base_);
        // A variable that is the same in all samples has no offset in which to keep a gap.
        for (size_t i = 0; i < variables_; ++i) {
            if (!form_.follows_point[i] && gap(i).exponent != zero_exponent) row.gap_exponent = greatest_wide_exponent;
        }
    }

    [[nodiscard]] int spacing_exponent() const {
        return std::ranges::max(spacings_, {}, &WideValue::exponent).exponent;
    }

    // True if every variable's gap in the last row is within the samples' reach.
    [[nodiscard]] bool gaps_are_within_reach() {
        for (size_t i = 0; i < variables_; ++i) {
            if (!is_finite(gap(i).mantissa) || gap(i).exponent > spacings_[i].exponent + orbit_reach_log2) return false;
        }
        return spacing_exponent() + orbit_reach_log2 < least_wrapping_exponent;
    }

    // To the base, or to the point after the last power of two of steps.
    bool wraps(uint32_t n) {
        OrbitTable& shape = orbit_.shape;
        if (n > shape.base_row && gaps_are_within_reach()) {
            shape.wrap_row = shape.base_row;
            return shape.wraps = true;
        }
        if (n > 1) {
            const int apart = write_gaps(saved_);
            has_contracted_ = spacing_exponent() < saved_spacing_ - 1 && apart < -60;
            shape.wraps = has_contracted_ || gaps_are_within_reach();
            if (shape.wraps) return true;
            write_gaps(base_);
        }
        if ((n & (n - 1)) == 0) {
            for (size_t i = 0; i < variables_; ++i) saved_[i].assign(variable(i));
            saved_spacing_ = spacing_exponent();
            shape.wrap_row = n;
        }
        return false;
    }

    // True if the last step moved z by less than a double shows, and it is converging faster than by a steady factor. A
    // few more steps would use up any precision.
    bool settles() {
        const int spacing = spacing_exponent();
        const bool has_shrunk = spacing != zero_exponent && spacing < std::exchange(last_spacing_, spacing) - 8;
        const int size = std::max(BigEvaluator::rounded(variable(0)).exponent, 0);
        const bool has_settled = has_shrunk && last_move_ < size - 44;
        if (has_settled) orbit_.shape.close_exponent = size - 20;
        difference_.assign(variable(0));
        difference_.subtract(values_[form_.nexts[0]]);
        last_move_ = BigEvaluator::rounded(difference_).exponent;
        return has_settled;
    }

    bool has_spread() {
        for (size_t i = 0; i < variables_; ++i) {
            const int size = std::max(BigEvaluator::rounded(variable(i)).exponent, 0);
            int spacing = zero_exponent;
            for (size_t j = 0; j < variables_; ++j) {
                if ((form_.feeds[i] >> j & 1U) != 0) spacing = std::max(spacing, spacings_[j].exponent);
            }
            if (spacings_[i].exponent != zero_exponent && spacing < size + 4) return false;
        }
        return spacing_exponent() != zero_exponent;
    }

    void add_step(bool has_ended) {
        bounds_.update(values_);
        OrbitRow& row = orbit_.rows.back();
        row.noise_exponent = bounds_.largest_exponent() - bits_;
        const WideDouble never(1, greatest_wide_exponent);
        WideDouble weight = has_ended ? never : bounds_.branch_weight();
        const std::vector<WideValue> before = spacings_;
        for (size_t i = 0; i < variables_; ++i) {
            WideValue spacing;
            WideDouble gain;
            for (size_t j = 0; j <= variables_; ++j) {
                WidePartials& slopes = orbit_.slopes.emplace_back(rounded(spec_.program.jacobian[i][j]));
                if (!is_finite(slopes.along_x.mantissa + slopes.along_y.mantissa)) {
                    slopes = {};
                    weight = never;
                }
                spacing = spacing + slopes(j == variables_ ? spec_.spacing : before[j]);
                if (j != variables_) gain = std::max({gain, modulus(slopes.along_x), modulus(slopes.along_y)});
            }
            spacings_[i] = settled(spacing);
            const WideDouble curvature = bounds_[form_.nexts[i]].curvature;
            row.curvatures[i] = curvature.exponent;
            if (curvature.mantissa != 0)
                weight =
                    gain.mantissa == 0 ? never : std::max(weight, scaled(curvature / gain, -typed_jump_error_log2));
            next_[i].assign(values_[form_.nexts[i]]);
        }
        orbit_.weights.push_back(weight);
    }

    // As a sample's error bound does: the rounding has moved the point, and has grown beside the values.
    bool lacks_bits() {
        const int spacing = spacing_exponent();
        if (spacing == zero_exponent) return false;
        shift_exponent_ = std::max(shift_exponent_, orbit_.rows.back().noise_exponent - spacing);
        return shift_exponent_ > -least_spare_bits &&
               shift_exponent_ + spacing > orbit_.rows.back().noise_exponent + 16;
    }

    // With offsets above this, samples are about to go on directly, and wrapping would only cost them digits.
    static constexpr int least_wrapping_exponent = -4;

    const TypedOrbitSpec& spec_;
    BuildControl& control_;
    const NormalForm& form_ = spec_.program.form;
    const OffsetLayout& layout_ = spec_.program.layout;
    const size_t variables_ = form_.nexts.size();
    int bits_;
    BigEvaluator values_;
    StepBounds bounds_{spec_.program};
    BigComplex difference_;
    std::deque<BigComplex> next_;
    std::deque<BigComplex> base_;
    std::deque<BigComplex> saved_;
    std::vector<WideValue> spacings_;
    int saved_spacing_ = 0;  // these four are exponents
    int last_spacing_ = zero_exponent;
    int last_move_ = 0;
    int shift_exponent_ = zero_exponent;
    bool has_base_ = false;
    bool has_contracted_ = false;  // into a cycle
    bool constants_are_plain_ = true;
    TypedOrbit orbit_;
};

}  // namespace

TypedOrbit compute_typed_orbit(const TypedOrbitSpec& spec, BuildControl& control) {
    int bits = first_spare_bits + std::max(-spec.spacing.exponent, 0);
    for (int doublings = 0;; ++doublings, bits *= 2) {
        control.steps = 0;
        if (auto orbit = TypedOrbitIterator(spec, bits, control).run(doublings < most_doublings))
            return std::move(*orbit);
    }
}

}  // namespace hadal
