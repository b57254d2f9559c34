#include "render/deep/quadratic_orbit.hpp"

#include <algorithm>

#include "render/deep/repeat_finder.hpp"

namespace hadal {
namespace {

// The orbit is taken to have fallen into a cycle once its derivative by Z_1 has shrunk by this many bits. A mistake
// would only make it short: no sample is called inside because of this.
constexpr int contraction_bits = 64;
constexpr uint64_t usual_points = 1U << 20U;

WideComplex<double> real(WideDouble a) { return {{a.mantissa, 0}, a.exponent}; }

// The difference s between neighbouring samples along the orbit: s <- gain s + c_spacing, where the gain is the step's
// derivative, 2Z. Its unit is a power of two that seldom changes, so most steps are plain.
class Spacing {
public:
    Spacing(WideDouble z_spacing, WideDouble c_spacing) : c_spacing_(c_spacing) { set(real(z_spacing + c_spacing)); }

    [[nodiscard]] int exponent() const { return value_.exponent + size_; }
    [[nodiscard]] WideComplex<double> value() const { return value_.normalized(); }

    // `gain` is well within a double's range.
    void grow(Vec2 gain) {
        value_.mantissa = {value_.mantissa.x * gain.x - value_.mantissa.y * gain.y + plain_c_spacing_,
                           value_.mantissa.x * gain.y + value_.mantissa.y * gain.x};
        size_ = std::max(exponent_of(value_.mantissa.x), exponent_of(value_.mantissa.y));
        if (std::abs(size_) > 200) set(value_);
    }
    void grow(WideComplex<double> gain) { set(value_.normalized() * gain + real(c_spacing_)); }

    // A derivative by c that cancels is put back to its first value, which c alone restores within a step.
    void set(WideComplex<double> value) {
        value_ = value.normalized();
        if (value_.exponent < c_spacing_.exponent) value_ = real(c_spacing_);
        size_ = 0;
        plain_c_spacing_ = scaled(c_spacing_, -value_.exponent).plain();
    }

private:
    WideDouble c_spacing_;
    WideComplex<double> value_;
    double plain_c_spacing_ = 0;
    int size_ = 0;  // the mantissa's exponent
};

// Ends an orbit that has fallen into a cycle at the cycle's point nearest 0, where rounding it loses least. Its
// period is the least number of steps back to a point within 2^-12 of that one, relatively.
void end_nearest_zero(Orbit& orbit) {
    size_t best = orbit.last();
    for (size_t i = orbit.last(); i > orbit.last() / 2; --i) {
        if (length(orbit.wide(i)) < length(orbit.wide(best))) best = i;
    }
    const WideVec2 nearest = orbit.wide(best);
    for (size_t back = 1; back < best && orbit.cycle == 0; ++back) {
        if (length(orbit.wide(best - back) - nearest) < scaled(length(nearest), -12))
            orbit.cycle = orbit.steps_to(best) - orbit.steps_to(best - back);
    }
    orbit.truncate(best);
}

// Enough for the whole orbit: a Julia set's samples may come as near as the square of their spacing.
int most_bits_for(const OrbitSpec& spec) {
    if (spec.z_spacing.mantissa != 0) return std::max(-2 * spec.z_spacing.exponent, 0) + 192;
    return std::max(-spec.c_spacing.exponent, 16) + orbit_spare_bits;
}

std::unique_ptr<Stepper> stepper_for(const OrbitSpec& spec) {
    const int bits = most_bits_for(spec);
    BigComplex start(bits + 64);
    BigComplex c(bits + 64);
    assign_point(start, spec.start);
    assign_point(c, spec.c);
    return make_stepper(start, c, bits);
}

// Iterates one orbit. Samples rebase at the orbit's end, which is exact wherever that is, so these tests for ending it
// decide only the cost:
// - The iteration limit.
// - |Z| is under 2^orbit_reach_log2 spacings. Samples that far out now have offsets as large as Z, so they would rebase
//   here anyway. In a parameter plane Z / (dZ/dc) is Newton's step, so a nucleus of this period is about that near.
// - Z escapes.
// - The derivative by Z_1 has vanished, so further points would repeat an attracting cycle.
class OrbitIterator {
public:
    OrbitIterator(const OrbitSpec& spec, BuildControl& control) : spec_(spec), control_(control) {}

    ComputedOrbit run() {
        orbit_.reserve(std::min(spec_.limit + 1, usual_points));
        wide_z_ = difference(spec_.start, {});
        orbit_.push(wide_z_);
        z_ = orbit_.plain(0);
        size_ = std::max(wide_z_.x.exponent, wide_z_.y.exponent);
        if (spec_.critical) {
            spacing_.set(real(spec_.z_spacing * spec_.z_spacing + spec_.c_spacing));
            step();
        }
        while (goes_on() && (repeat() || advance())) {
            // A long orbit gets all its address space at once: moving it again and again could not be cancelled.
            if (orbit_.last() == usual_points - 1)
                orbit_.reserve(std::min(spec_.limit, control_.most_steps) + usual_points);
            if (unreported_ > (1 << 18)) {
                control_.count(orbit_.last() - std::exchange(reported_, orbit_.last()));
                unreported_ = 0;
            }
        }
        return {std::move(orbit_), WideDouble(1, least_)};
    }

private:
    bool goes_on() {
        orbit_.cut_by_limit = steps_ >= spec_.limit;
        return !orbit_.cut_by_limit && size_ >= spacing_.exponent() + orbit_reach_log2 &&
               size_ < stepper_->escaped_exponent;
    }

    // False if the orbit has ended instead.
    bool advance() {
        if (size_ >= RepeatFinder::near_zero) {
            spacing_.grow(z_ * 2.0);
            contraction_.grow(z_ * 2.0);
        } else {
            const WideComplex<double> gain = joined(wide_z_) * WideDouble(2);
            spacing_.grow(gain);
            contraction_.grow(gain);
        }
        if (contraction_.exponent() >= contraction_floor()) return step();
        end_nearest_zero(orbit_);
        return false;
    }

    // False if Z has escaped. The first point after 0 is kept even so.
    bool step() {
        least_ = std::min(least_, spacing_.exponent());
        const int bits = std::max(orbit_spare_bits - spacing_.exponent(), 64);
        const auto [x, y] = stepper_->step(bits);
        unreported_ += bits;
        size_ = std::max(exponent_of(x), exponent_of(y));
        if (size_ >= stepper_->escaped_exponent && !(spec_.critical && steps_ == 0)) return false;
        ++steps_;
        if (size_ >= RepeatFinder::near_zero) {
            orbit_.push(z_ = {x, y});
        } else {
            push_wide();
        }
        return true;
    }

    void push_wide() {
        wide_z_ = stepper_->wide();
        orbit_.push(wide_z_);
        z_ = orbit_.plain(orbit_.last());
        size_ = std::max(wide_z_.x.exponent, wide_z_.y.exponent);
    }

    // False if there is none to take here.
    bool repeat() {
        if (size_ >= RepeatFinder::near_zero || !spec_.may_repeat) return false;
        const WideComplex<double> z = joined(wide_z_);
        // Then it is in a cycle, and the next step ends it.
        if (contraction_.exponent() + z.exponent + 4 < contraction_floor()) return false;
        const auto repeat = repeats_.take({steps_, z, spacing_.value(), contraction_.value()}, *stepper_);
        if (!repeat) return false;
        spacing_.set(repeat->spacing);
        contraction_.set(contraction_.value() * repeat->prefix->slope * z * WideDouble(2));
        orbit_.push_repeat(repeat->prefix, repeat->steps);
        steps_ += repeat->steps;
        push_wide();
        control_.count(3);  // its tables take the room of some steps'
        return true;
    }

    // A Julia set's centre may pass within a spacing s of 0 without being in a cycle. That shrinks the derivative by
    // about s, so the floor is lower by s^2.
    [[nodiscard]] int contraction_floor() const { return closest_pass_ - contraction_bits; }

    const OrbitSpec& spec_;
    BuildControl& control_;
    std::unique_ptr<Stepper> stepper_ = stepper_for(spec_);
    Orbit orbit_;
    RepeatFinder repeats_{orbit_, spec_.c_spacing, most_bits_for(spec_), control_};
    uint64_t steps_ = 0;
    Vec2 z_;
    WideVec2 wide_z_;  // only while Z is near 0
    int size_ = 0;     // Z's exponent
    Spacing spacing_{spec_.z_spacing, spec_.c_spacing};
    Spacing contraction_{WideDouble(1), {}};
    int least_ = spacing_.exponent();
    int closest_pass_ = spec_.critical ? 0 : 2 * std::min(spec_.z_spacing.exponent, 0);
    size_t reported_ = 0;     // points
    int64_t unreported_ = 0;  // in steps times bits
};

}  // namespace

ComputedOrbit compute_orbit(const OrbitSpec& spec, BuildControl& control) { return OrbitIterator(spec, control).run(); }

}  // namespace hadal
