#include "render/deep/derived/derived_orbit.hpp"

#include <algorithm>
#include <deque>
#include <utility>

#include "render/deep/derived/orbit_start.hpp"
#include "render/deep/derived/step_bounds.hpp"

namespace hadal {
namespace {

constexpr int first_spare_bits = 96;
// The reference's rounding must stay this far below the spacing, unless the orbit is contracting.
constexpr int least_spare_bits = 40;
constexpr int most_doublings = 4;  // of the precision
// Samples that are close to the reference end within this many steps of it.
constexpr uint64_t steps_past_end = 64;
// With offsets above this, samples are about to go on directly, and wrapping would only cost them digits.
constexpr int least_wrapping_exponent = -4;

int depth_of(const DerivedOrbitSpec& spec) {
    return std::max({-spec.spacing.exponent, -spec.second_spacing.value_or(spec.spacing).exponent, 0});
}

// Iterates the orbit with at most so many bits. Samples leave it at its end, or rebase there, and their error bound
// says whether that was good enough. So these reasons to end it decide only the cost:
// - The iteration limit, an overflow, or the formula's test a while ago.
// - The spacing has grown so far that every sample has gone on directly.
// - It is back at an earlier point, to within the samples' offsets or because it has fallen into a cycle.
class DerivedOrbitIterator {
public:
    DerivedOrbitIterator(const DerivedOrbitSpec& spec, int bits, BuildControl& control)
        : spec_(spec), control_(control), most_bits_(bits) {
        for (const OffsetProgram& program : spec.cycle.phases) phases_.emplace_back(program, bits);
        for (auto* state : {&now_, &base_, &saved_}) {
            for (size_t i = 0; i < variables_; ++i) state->emplace_back(bits);
        }
    }

    [[nodiscard]] size_t steps() const { return orbit_.weights.size(); }

    // Nothing if `may_fail` and the precision is too low.
    std::optional<DerivedOrbit> run(bool may_fail) {
        begin();
        std::optional<uint64_t> ended_at;
        OrbitEnd end = OrbitEnd::none;
        for (uint32_t n = 0;; ++n, phase_ = (phase_ + 1) % phases_.size()) {
            evaluate(n);
            add_row(n);
            if (end = end_at(n); end != OrbitEnd::none) break;
            end = OrbitEnd::open;
            if (ended_at && n > *ended_at + steps_past_end) break;
            orbit_.cut_by_limit = n == spec_.limit;
            if (orbit_.cut_by_limit) break;
            const bool overflows = leaves_doubles(value(0).exponent, values()[form().nexts[0]].exponent);
            const bool escapes = spec_.rebases_onto_zero && value(0).exponent >= escaping_exponent(form().degree);
            if (!ended_at && (overflows || escapes || values()[form().goes_on].mantissa.x == 0)) ended_at = n;
            add_step(ended_at.has_value());
            control_.count(1);
            if (may_fail && !ended_at && lacks_bits()) return std::nullopt;
        }
        // An orbit that wraps stands for all later steps, in which its rounding may grow.
        if (may_fail && end == OrbitEnd::wraps && !has_contracted_ && shift_exponent_ > -least_spare_bits)
            return std::nullopt;
        orbit_.rows.back().end = end;
        orbit_.curvatures.resize(orbit_.rows.size() * Curvatures::width(layout_.variables), zero_exponent);
        orbit_.radii.push(Vec2{});
        orbit_.point_branch_weight = phase().bounds.point_branch_weight().exponent;
        orbit_.axis_distance = spec_.axis_distance.value_or(WideDouble());
        orbit_.last_spacing = largest_of(spacings_);
        return std::move(orbit_);
    }

private:
    struct Phase {
        Phase(const OffsetProgram& of_step, int first_bits)
            : program(of_step), values(of_step, first_bits), bits(first_bits) {}

        const OffsetProgram& program;
        StepValues values;
        StepBounds bounds{program, values};
        int bits;
    };

    Phase& phase() { return phases_[phase_]; }
    const OffsetProgram& program() { return phase().program; }
    const NormalForm& form() { return program().form; }
    StepValues& values() { return phase().values; }
    const WideValue& value(size_t i) { return values()[program().values.columns[i]]; }
    // In the last row.
    WideValue& gap(size_t i) {
        return *(orbit_.values.end() - layout_.columns + layout_.gap_column(static_cast<int>(i)));
    }
    WidePartials<double> rounded(PartialNodes nodes) { return {values()[nodes.along_x], values()[nodes.along_y]}; }
    static int largest_of(const std::vector<WideValue>& spacings) {
        return std::ranges::max(spacings, {}, &WideValue::exponent).exponent;
    }

    void begin() {
        BigComplex point(most_bits_);
        spec_.point.re.to_big(point.x);
        spec_.point.im.to_big(point.y);
        for (Phase& each : phases_) {
            begin_orbit(each.values.exact, most_bits_, each.program.form, spec_.parameters, spec_.view_inputs, point,
                        &control_);
            each.values.round_fixed();
            const size_t first = orbit_.constants.size();
            for (const NodeId node : each.program.values.constants) orbit_.constants.push_back(each.values[node]);
            orbit_.constants.resize(first + layout_.constants);
        }
        for (size_t i = 0; i < variables_; ++i) {
            now_[i].assign(values().exact[form().starts[i]]);
            spacings_.push_back(rounded(program().start_slopes[i])(spec_.spacing).normalized());
        }
        begins_at_zero_ = BigEvaluator::rounded(now_[0]).exponent == zero_exponent;
    }

    // An error moves the picture by its size over the spacing, so the precision tapers as that grows. A step that
    // narrows the spacing is taken again.
    void evaluate(uint32_t n) {
        const auto bits_for = [&](int spacing) {
            const int size = std::max(BigEvaluator::rounded(now_[0]).exponent, 0);
            const int spared = variables_ == 1 ? std::clamp(depth_ + spacing - size, 0, depth_) : 0;
            return most_bits_ - spared / 64 * 64;
        };
        for (int wanted = bits_for(largest_of(spacings_));;) {
            if (wanted > phase().bits || wanted + 64 < phase().bits) {
                values().exact.set_precision(phase().bits = wanted);
                values().exact[program().values.columns[0]].set_precision(wanted);
            }
            for (size_t i = 0; i < variables_; ++i) values().exact[program().values.columns[i]].assign(now_[i]);
            values().compute();
            find_next_spacings(n);
            wanted = bits_for(largest_of(next_spacings_));
            if (wanted <= phase().bits) return;
        }
    }

    void find_next_spacings(uint32_t n) {
        for (size_t i = 0; i < variables_; ++i) {
            WideValue spacing;
            for (size_t j = 0; j <= variables_; ++j) {
                const WideValue term =
                    rounded(program().jacobian[i][j])(j == variables_ ? spec_.spacing : spacings_[j]);
                if (is_finite(term.mantissa)) spacing = spacing + term;
            }
            next_spacings_[i] = n == 0 ? spec_.second_spacing.value_or(settled(spacing)) : settled(spacing);
        }
    }

    // Writes the distances from `state` into the last row's gaps, and returns their largest exponent.
    int write_gaps(const std::deque<BigComplex>& state) {
        int largest = zero_exponent;
        for (size_t i = 0; i < variables_; ++i) {
            gap(i) = distance(now_[i], state[i]);
            largest = std::max(largest, is_finite(gap(i).mantissa) ? gap(i).exponent : OrbitRow::no_gap);
        }
        return largest;
    }

    WideValue distance(const BigComplex& a, const BigComplex& b) {
        mpfr_sub(difference_.x.get(), a.x.get(), b.x.get(), MPFR_RNDN);
        mpfr_sub(difference_.y.get(), a.y.get(), b.y.get(), MPFR_RNDN);
        return BigEvaluator::rounded(difference_);
    }

    // An orbit's own base is its first row in which no root or power is taken of 0, since only offsets of 0 can step
    // from there.
    void add_row(uint32_t n) {
        OrbitRow& row = orbit_.rows.emplace_back();
        bool is_regular = true;
        for (const NodeId node : program().values.columns)
            is_regular &= is_finite(orbit_.values.emplace_back(values()[node]).mantissa);
        orbit_.values.resize(orbit_.rows.size() * layout_.columns);
        row.value_exponent = value(0).exponent;
        row.phase = static_cast<uint8_t>(phase_);
        if (spec_.axis_distance) orbit_.heights.push_back(now_[0].y.wide());
        if (spec_.rebases_onto_zero) {  // the gap is the value
            row.base_row = DerivedOrbit::orbit_of_zero;
            if (n != 0 || !begins_at_zero_) row.gap_exponent = row.value_exponent;
            return;
        }
        if (!has_base_) {
            for (size_t i = 0; i < variables_; ++i) base_[i].assign(now_[i]);
            base_row_ = n;
            has_base_ = is_regular || n == 2;
        }
        row.base_row = base_row_;
        const int apart = write_gaps(base_);
        if (n > base_row_) row.gap_exponent = apart;
        // A variable that is the same in all samples has no offset in which to keep a gap.
        for (size_t i = 0; i < variables_; ++i) {
            if (!form().follows_point[i] && gap(i).exponent != zero_exponent) row.gap_exponent = OrbitRow::no_gap;
        }
    }

    OrbitEnd end_at(uint32_t n) {
        if (settles()) return OrbitEnd::settles;
        if (wraps(n)) return OrbitEnd::wraps;
        if (has_spread()) return OrbitEnd::open;
        if (is_finite(values()[form().nexts[0]].mantissa)) return OrbitEnd::none;
        phase().bounds.update();
        orbit_.rows.back().close_exponent = -phase().bounds.relative_weight().exponent - 10;
        return OrbitEnd::overflows;
    }

    // True if every variable's gap in the last row is within the samples' reach.
    [[nodiscard]] bool gaps_are_within_reach() {
        const int reach = largest_of(spacings_) + orbit_reach_log2 < least_wrapping_exponent ? orbit_reach_log2 : -20;
        for (size_t i = 0; i < variables_; ++i) {
            if (!is_finite(gap(i).mantissa)) return false;
            if (gap(i).exponent > std::max(spacings_[i].exponent + reach, zero_exponent)) return false;
        }
        return true;
    }

    // To the base, or to the point after the last power of two of cycles.
    bool wraps(uint32_t n) {
        OrbitRow& row = orbit_.rows.back();
        if (row.gap_exponent != OrbitRow::no_gap && gaps_are_within_reach()) return true;
        if (n % phases_.size() != 0) return false;
        const auto cycles = static_cast<uint32_t>(n / phases_.size());
        if (cycles > 1) {
            for (size_t i = 0; i < variables_; ++i) base_gaps_[i] = gap(i);
            const int apart = write_gaps(saved_);
            // One close pass by a critical point contracts too. The cycle attracts only if it is linear across the gap.
            has_contracted_ = largest_of(spacings_) < saved_spacing_ - 1 && apart < -60 &&
                              apart + weight_since_saved_ < saved_spacing_ - 4;
            if (has_contracted_ || gaps_are_within_reach()) {
                row.base_row = saved_row_;
                return true;
            }
            for (size_t i = 0; i < variables_; ++i) gap(i) = base_gaps_[i];
        }
        if ((cycles & (cycles - 1)) == 0) {
            for (size_t i = 0; i < variables_; ++i) saved_[i].assign(now_[i]);
            saved_spacing_ = largest_of(spacings_);
            saved_row_ = n;
            weight_since_saved_ = zero_exponent;
        }
        return false;
    }

    // True if the last step moved z by less than a double shows, and it is converging faster than by a steady factor. A
    // few more steps would use up any precision. An orbit of 0 would serve such samples better.
    bool settles() {
        if (spec_.rebases_onto_zero) return false;
        const int spacing = largest_of(spacings_);
        const bool has_shrunk = spacing != zero_exponent && spacing < std::exchange(last_spacing_, spacing) - 8;
        const int size = std::max(value(0).exponent, 0);
        const bool has_settled = has_shrunk && last_move_ < size - 44;
        if (has_settled) orbit_.rows.back().close_exponent = size - 20;
        last_move_ = distance(now_[0], values().exact[form().nexts[0]]).exponent;
        return has_settled;
    }

    bool has_spread() {
        for (size_t i = 0; i < variables_; ++i) {
            int spacing = zero_exponent;
            for (size_t j = 0; j < variables_; ++j) {
                if ((form().feeds[i] >> j & 1U) != 0) spacing = std::max(spacing, spacings_[j].exponent);
            }
            if (spacings_[i].exponent != zero_exponent && spacing < std::max(value(i).exponent, 0) + 4) return false;
        }
        return largest_of(spacings_) != zero_exponent;
    }

    void add_step(bool has_ended) {
        StepBounds& bounds = phase().bounds;
        bounds.update();
        orbit_.rows.back().noise_exponent = bounds.rounding_exponent() - phase().bits;
        const WideDouble never(1, greatest_wide_exponent);
        WideDouble bend;  // the largest curvature, over its gain
        for (size_t i = 0; i < variables_; ++i) {
            WideDouble gain;
            for (size_t j = 0; j <= variables_; ++j) {
                WidePartials<double>& slopes = orbit_.slopes.emplace_back(rounded(program().jacobian[i][j]));
                if (!is_finite(slopes.along_x.mantissa + slopes.along_y.mantissa)) {
                    slopes = {};
                    bend = never;
                }
                if (j != variables_) gain = std::max({gain, modulus(slopes.along_x), modulus(slopes.along_y)});
            }
            const WideDouble curvature = bounds[form().nexts[i]].curvature;
            orbit_.curvatures.push_back(curvature.exponent);
            if (curvature.mantissa != 0) bend = gain.mantissa == 0 ? never : std::max(bend, curvature / gain);
            now_[i].assign(values().exact[form().nexts[i]]);
        }
        const WideDouble weight = std::max(bounds.branch_weight(), scaled(bend, -linear_jump_error_log2));
        weight_since_saved_ = std::max(weight_since_saved_, weight.exponent + largest_of(spacings_));
        if (variables_ != 1) add_scaled_curvatures();
        spacings_ = next_spacings_;
        if (spec_.rebases_onto_zero) {
            add_cycle_step(has_ended ? never : std::min(scaled(bend, -JumpBend<double>::t_log2), never));
        } else {
            orbit_.weights.push_back(has_ended ? never : weight);
        }
        orbit_.radii.push(WideVec2{WideDouble(1) / std::max(bend, WideDouble(1, -8)), {}});
    }

    // `weight` is for its bend alone.
    void add_cycle_step(WideDouble weight) {
        const int power = form().degree;
        orbit_.weights.push_back(std::max(weight, phase().bounds.branch_weight()));
        const bool is_zero = value(0).mantissa == Vec2{};
        orbit_.powers.emplace_back(power, is_zero ? WideValue{} : reciprocal(value(0)) * WideDouble((power - 1) / 2.0));
        if (!spec_.axis_distance) return;
        // So near the axis, every other fold is further off than a jump reaches.
        const bool is_along = orbit_.heights.back().exponent < value(0).exponent - 10;
        orbit_.axis_weights.push_back(is_along ? weight : WideDouble(1, greatest_wide_exponent));
    }

    void add_scaled_curvatures() {
        const int largest = std::max(largest_of(spacings_), spec_.spacing.exponent);
        std::vector<int> scales;
        scales.reserve(variables_ + 1);
        for (const WideValue& spacing : spacings_)
            scales.push_back(spacing.exponent == zero_exponent ? 0 : largest - spacing.exponent);
        scales.push_back(largest - spec_.spacing.exponent);
        phase().bounds.update(scales);
        for (const NodeId next : form().nexts) orbit_.curvatures.push_back(phase().bounds[next].curvature.exponent);
        orbit_.curvatures.insert(orbit_.curvatures.end(), scales.begin(), scales.end());
    }

    // As a sample's error bound does: the rounding has moved the point, and has grown beside the values.
    bool lacks_bits() {
        const int spacing = largest_of(spacings_);
        if (spacing == zero_exponent) return false;
        shift_exponent_ = std::max(shift_exponent_, orbit_.rows.back().noise_exponent - spacing);
        return shift_exponent_ > -least_spare_bits &&
               shift_exponent_ + spacing > orbit_.rows.back().noise_exponent + 16;
    }

    const DerivedOrbitSpec& spec_;
    BuildControl& control_;
    const OffsetLayout& layout_ = spec_.cycle.plain.layout;
    const size_t variables_ = layout_.variables;
    const int most_bits_;
    const int depth_ = depth_of(spec_);
    std::deque<Phase> phases_;
    size_t phase_ = spec_.phase;
    BigComplex difference_{64};
    std::deque<BigComplex> now_;
    std::deque<BigComplex> base_;
    std::deque<BigComplex> saved_;
    std::vector<WideValue> spacings_;
    std::vector<WideValue> next_spacings_{variables_};
    std::vector<WideValue> base_gaps_{variables_};
    uint32_t base_row_ = 0;
    uint32_t saved_row_ = 0;
    int saved_spacing_ = 0;                   // these five are exponents
    int weight_since_saved_ = zero_exponent;  // the largest of a step, times its spacing
    int last_spacing_ = zero_exponent;
    int last_move_ = 0;
    int shift_exponent_ = zero_exponent;
    bool begins_at_zero_ = false;
    bool has_base_ = false;
    bool has_contracted_ = false;  // into a cycle
    DerivedOrbit orbit_;
};

}  // namespace

DerivedOrbit compute_derived_orbit(const DerivedOrbitSpec& spec, BuildControl& control) {
    int bits = first_spare_bits + depth_of(spec);
    for (int doublings = 0;; ++doublings, bits *= 2) {
        DerivedOrbitIterator iterator(spec, bits, control);
        if (auto orbit = iterator.run(doublings < most_doublings)) return std::move(*orbit);
        control.steps -= iterator.steps();
    }
}

}  // namespace hadal
