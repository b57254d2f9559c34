#include "render/deep/orbit.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "render/deep/mpfr_stepper.hpp"
#include "render/deep/quadratic_stepper.hpp"
#include "render/system/error.hpp"

namespace hadal {
namespace {

// A rounding error acts as a shift of the whole picture, by its size over the samples' spacing at that step. These
// bits keep the sum of them all far below a pixel, also after the zoom has gone 2^10 further on the same orbit.
constexpr int spare_bits = 48;
// The orbit is taken to have fallen into a cycle once its derivative by Z_1 has shrunk by this many bits. A mistake
// would only make it short: no sample is called inside because of this.
constexpr int contraction_bits = 64;
constexpr uint64_t usual_points = 1U << 21U;

WideComplex<double> real(WideDouble a) { return {{a.mantissa, 0}, a.exponent}; }

// The difference s between neighbouring samples along the orbit: s <- gain s + c_spacing, where the gain is the step's
// derivative, 2Z. Its unit is a power
// of two that seldom changes, so most steps are plain.
class Spacing {
public:
    Spacing(WideDouble z_spacing, WideDouble c_spacing) : c_spacing_(c_spacing) { set(real(z_spacing + c_spacing)); }

    [[nodiscard]] int exponent() const { return value_.exponent + size_; }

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
    for (size_t steps = 1; steps < best && orbit.cycle == 0; ++steps) {
        if (length(orbit.wide(best - steps) - nearest) < scaled(length(nearest), -12))
            orbit.cycle = static_cast<uint32_t>(steps);
    }
    orbit.truncate(best);
}

// Iterates one orbit. Stepper does the arithmetic in high precision. Samples rebase at the orbit's end, which is exact
// wherever that is, so these tests for ending it decide only the cost:
// - The iteration limit.
// - |Z| is under 2^orbit_reach_log2 spacings. Samples that far out now have offsets as large as Z, so they would rebase
//   here anyway. In a parameter plane Z / (dZ/dc) is Newton's step, so a nucleus of this period is about that near.
// - Z escapes.
// - The derivative by Z_1 has vanished, so further points would repeat an attracting cycle.
template <class Stepper>
class OrbitIterator {
public:
    OrbitIterator(const OrbitSpec& spec, BuildControl& control)
        : spec_(spec),
          control_(control),
          stepper_(spec),
          spacing_(spec.z_spacing, spec.c_spacing),
          least_(spacing_.exponent()) {}

    ComputedOrbit run() {
        Orbit orbit;
        orbit.reserve(std::min(spec_.limit + 1, usual_points));
        WideVec2 z = difference(spec_.start, {});
        orbit.push(z);
        int64_t unreported = 0;  // in steps times bits
        for (uint64_t n = 0, reported = 0;; ++n) {
            orbit.cut_by_limit = n == spec_.limit;
            if (orbit.cut_by_limit || !advance_spacing(z, orbit.plain(n), spec_.critical && n == 0)) break;
            if (contraction_.exponent() < contraction_floor()) {
                end_nearest_zero(orbit);
                break;
            }
            const int bits = std::max(spare_bits - spacing_.exponent(), 64);
            z = stepper_.step(bits);
            if (std::max(z.x.exponent, z.y.exponent) >= Stepper::escaped_exponent && !(spec_.critical && n == 0)) break;
            // A long orbit gets all its address space at once: moving it again and again could not be cancelled.
            if (n + 1 == usual_points) orbit.reserve(std::min(spec_.limit, control_.most_steps) + usual_points);
            orbit.push(z);
            if (unreported += bits; unreported > (1 << 18)) {
                control_.count(n - std::exchange(reported, n));
                unreported = 0;
            }
        }
        return {std::move(orbit), WideDouble(1, least_)};
    }

private:
    // Takes the spacing through the step from z. False if the orbit should end at z instead.
    bool advance_spacing(const WideVec2& z, Vec2 plain, bool at_zero) {
        const int size = std::max(z.x.exponent, z.y.exponent);
        if (!at_zero && (size < spacing_.exponent() + orbit_reach_log2 || size >= Stepper::escaped_exponent))
            return false;
        if (at_zero) {
            spacing_.set(real(spec_.z_spacing * spec_.z_spacing + spec_.c_spacing));
        } else if (size > -32) {
            const Vec2 gain = plain * 2.0;
            spacing_.grow(gain);
            contraction_.grow(gain);
        } else {
            const WideComplex<double> gain = joined(z) * WideDouble(2);
            spacing_.grow(gain);
            contraction_.grow(gain);
        }
        least_ = std::min(least_, spacing_.exponent());
        return true;
    }

    // A Julia set's centre may pass within a spacing s of 0 without being in a cycle. That shrinks the derivative by
    // about s, so the floor is lower by s^2.
    [[nodiscard]] int contraction_floor() const { return closest_pass_ - contraction_bits; }

    const OrbitSpec& spec_;
    BuildControl& control_;
    Stepper stepper_;
    Spacing spacing_;
    Spacing contraction_{WideDouble(1), {}};
    int least_;
    int closest_pass_ = spec_.critical ? 0 : 2 * std::min(spec_.z_spacing.exponent, 0);
};

}  // namespace

void Orbit::truncate(size_t last) {
    points_.resize(last + 1);
    std::erase_if(tiny_, [&](const auto& entry) { return entry.first > last; });
}

WideVec2 Orbit::wide(size_t index) const {
    const auto found = std::ranges::lower_bound(tiny_, index, {}, &std::pair<size_t, WideVec2>::first);
    if (found != tiny_.end() && found->first == index) return found->second;
    return {WideDouble(points_[index].x), WideDouble(points_[index].y)};
}

void BuildControl::check() const {
    if (stop.stop_requested()) throw Cancelled();
}

void BuildControl::count(uint64_t more) {
    check();
    if (steps.fetch_add(more) + more > most_steps) {
        throw std::length_error(fmt::format(
            "the reference orbit would not fit in memory: it needs over {} steps; lower the iteration limit",
            most_steps));
    }
}

ComputedOrbit compute_orbit(const OrbitSpec& spec, BuildControl& control) {
    if (QuadraticStepper::suits(spec)) return OrbitIterator<QuadraticStepper>(spec, control).run();
    return OrbitIterator<MpfrStepper>(spec, control).run();
}

}  // namespace hadal
