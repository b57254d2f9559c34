#include "render/deep/finder/quadratic_nucleus.hpp"

#include <algorithm>
#include <numbers>

#include "render/deep/finder/point_orbit.hpp"

namespace hadal {
namespace {

constexpr WideValue wide_one{{1, 0}, 0};

WideValue doubled(WideValue z) { return {z.mantissa, z.exponent + 1}; }

// Derivatives of z_n by c and by z_1. Near a nucleus of period n, n steps take z to by_z z^2 + by_c (c - nucleus),
// which is w^2 + (c - nucleus) / scale for w = by_z z.
struct Slopes {
    WideValue by_c = wide_one;
    WideValue by_z = wide_one;
    WideValue by_c_c;
    WideValue by_c_z;

    void step(const WideValue& z) {
        const WideValue first = doubled(z);
        const WideValue second = doubled(by_c);
        by_c_c = (first * by_c_c + second * by_c).normalized();
        by_c_z = (first * by_c_z + second * by_z).normalized();
        by_c = (first * by_c + wide_one).normalized();
        by_z = (first * by_z).normalized();
    }

    [[nodiscard]] WideDouble size() const { return WideDouble(1) / modulus(by_z * by_c); }
    [[nodiscard]] double orientation() const {
        const Vec2 turn = (by_z * by_c).mantissa;
        return -std::atan2(turn.y, turn.x) * 180 / std::numbers::pi + 0.0;  // adding clears -0
    }
    // The distance in c over which by_z changes by its own size.
    [[nodiscard]] WideDouble linear_reach() const {
        return WideDouble(1) / std::max(modulus(by_c_z) / modulus(by_z), WideDouble(0.5));
    }
    // How far the map above is from linear in c, across the component: near 0 for a minibrot and 1 for a bulb.
    [[nodiscard]] double distortion() const {
        return (modulus(by_c_c * reciprocal(doubled(by_c)) + by_c_z * reciprocal(by_z)) * size()).plain();
    }
};

struct Round {
    uint64_t period = 0;
    Slopes slopes;
    WideDouble moved;
};

// One step of Newton's method on `c`. It gives nothing where the orbit escapes or is flat.
std::optional<Round> improve_quadratic(BigComplex& c, int bits, uint64_t period, BuildControl& control) {
    BigComplex z(bits);
    // A round at most doubles the digits that are right, so the slope needs only half of them.
    BigComplex slope(bits / 2 + nucleus_guard_bits / 2);
    z.assign(c);
    slope.scale_and_add(0, 1);
    Round round;
    for (round.period = 1; round.period < period; ++round.period) {
        const WideValue near = z.wide();
        if (near.exponent > 16) return std::nullopt;
        if (near.exponent + round.slopes.by_z.exponent < -20) break;  // at a nucleus of this period
        control.check();
        control.steps.fetch_add(1, std::memory_order_relaxed);
        round.slopes.step(near);
        slope.multiply(z);
        slope.scale_and_add(2, 1);
        z.square();
        z.add(c);
    }
    if (round.slopes.by_c.mantissa == Vec2{} || slope.wide().mantissa == Vec2{}) return std::nullopt;
    slope.invert();
    z.multiply(slope);
    c.subtract(z);
    round.moved = modulus(z.wide());
    return round;
}

}  // namespace

QuadraticBall::QuadraticBall(const Point& center, WideDouble radius)
    : radius_(radius), c_(96 + std::max(0, -radius.exponent)), z_(mpfr_get_prec(c_.x.get())) {
    assign_point(c_, center);
}

std::optional<BallStep> QuadraticBall::step() {
    z_.square();
    z_.add(c_);
    const WideValue z = z_.wide();
    if (z.exponent > 1 || by_z_.exponent < fallen_log2) return std::nullopt;
    const BallStep result{modulus(doubled(z)), modulus(z) < modulus(by_c_) * radius_};
    by_c_ = (doubled(z) * by_c_ + wide_one).normalized();
    by_z_ = (doubled(z) * by_z_).normalized();
    return result;
}

std::optional<FoundMinibrot> find_quadratic_nucleus(const Point& guess, WideDouble resolution, uint64_t period,
                                                    BuildControl& control) {
    int bits = nucleus_guard_bits + std::max(0, -resolution.exponent);
    BigComplex c(bits);
    assign_point(c, guess);
    for (int i = 0; i < most_nucleus_rounds; ++i) {
        const std::optional<Round> round = improve_quadratic(c, bits, period, control);
        if (!round) return std::nullopt;
        period = round->period;
        const Slopes& slopes = round->slopes;
        const WideDouble size = slopes.size();
        if (const int needed = nucleus_guard_bits - size.exponent; needed > bits) {
            c.set_precision(bits = needed + 32);
        } else if (round->moved < scaled(size, nucleus_settled_log2)) {
            return FoundMinibrot{.period = period,
                                 .nucleus = rounded_nucleus(c.x, c.y, size),
                                 .size = size,
                                 .symmetric = slopes.linear_reach(),
                                 .orientation = slopes.orientation(),
                                 .bulb = slopes.distortion() > 0.5};
        }
    }
    return std::nullopt;
}

}  // namespace hadal
