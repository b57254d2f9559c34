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

// Takes a step, and returns the new z.
WideValue step_widely(Stepper& stepper, int bits) {
    const Vec2 z = stepper.step(std::max(bits, 64));
    return taxicab(z) > 0x1p-900 ? WideValue{z, 0}.normalized() : joined(stepper.wide());
}

struct Round {
    uint64_t period = 0;
    Slopes slopes;
};

// Sets z to the orbit's value after the period, as exactly as c's first `bits` after the point decide it. It gives
// nothing where the orbit escapes or is flat.
std::optional<Round> follow_period(const BigComplex& c, int bits, uint64_t period, BigComplex& z,
                                   BuildControl& control) {
    std::unique_ptr<Stepper> stepper = make_stepper(c, c, bits);
    Round round;
    WideValue near = c.wide();
    for (round.period = 1; round.period < period; ++round.period) {
        if (near.exponent > 16) return std::nullopt;
        if (near.exponent + round.slopes.by_z.exponent < -20) break;  // at a nucleus of this period
        control.count_unstored_step();
        if (near.exponent >= stepper->escaped_exponent) {
            stepper->get(z);
            stepper = make_stepper(z, c, bits);
        }
        round.slopes.step(near);
        near = step_widely(*stepper, bits - round.slopes.by_c.exponent);
    }
    stepper->get(z);
    return round.slopes.by_c.mantissa == Vec2{} ? std::nullopt : std::optional(round);
}

// Newton's method, with the slope in doubles, gains at most their 53 bits a round. Once the secant through the last two
// values agrees with that slope it takes over, and the digits that are right then grow by the golden ratio each round.
class NucleusSolver {
public:
    NucleusSolver(const Point& guess, int bits) : c(bits), z_(bits), last_z_(bits), move_(bits), slope_(bits) {
        assign_point(c, guess);
    }

    void set_precision(int bits) {
        for (BigComplex* each : {&c, &z_, &last_z_, &move_, &slope_}) each->set_precision(bits);
    }

    std::optional<Round> improve(int bits, uint64_t period, BuildControl& control) {
        const std::optional<Round> round = follow_period(c, bits, period, z_, control);
        if (!round) return std::nullopt;
        const WideValue inverse_slope = reciprocal(round->slopes.by_c);
        if (!take_secant(inverse_slope)) {
            slope_.x.assign(WideDouble(inverse_slope.mantissa.x, inverse_slope.exponent));
            slope_.y.assign(WideDouble(inverse_slope.mantissa.y, inverse_slope.exponent));
        }
        last_z_.assign(z_);
        move_.assign(z_);
        move_.multiply(slope_);
        c.subtract(move_);
        return round;
    }

    [[nodiscard]] WideDouble moved() const { return modulus(move_.wide()); }

    BigComplex c;

private:
    bool take_secant(const WideValue& expected) {
        slope_.assign_difference(last_z_, z_);
        if (slope_.wide().mantissa == Vec2{}) return false;
        slope_.invert();
        slope_.multiply(move_);
        return modulus(slope_.wide() - expected) < scaled(modulus(expected), -36);
    }

    BigComplex z_;
    BigComplex last_z_;
    BigComplex move_;
    BigComplex slope_;  // of c by z
};

constexpr int ball_guard_bits = 96;

std::unique_ptr<Stepper> stepper_from_zero(const Point& center, int bits) {
    BigComplex c(bits);
    assign_point(c, center);
    return make_stepper(BigComplex(bits), c, bits);
}

}  // namespace

QuadraticBall::QuadraticBall(const Point& center, WideDouble radius)
    : radius_(radius), stepper_(stepper_from_zero(center, ball_guard_bits + std::max(0, -radius.exponent))) {}

std::optional<BallStep> QuadraticBall::step() {
    const WideValue z = step_widely(*stepper_, ball_guard_bits - radius_.exponent - by_c_.exponent);
    if (z.exponent > 1 || by_z_.exponent < fallen_log2) return std::nullopt;
    const BallStep result{modulus(doubled(z)), modulus(z) < modulus(by_c_) * radius_};
    by_c_ = (doubled(z) * by_c_ + wide_one).normalized();
    by_z_ = (doubled(z) * by_z_).normalized();
    return result;
}

std::optional<FoundMinibrot> find_quadratic_nucleus(const Point& guess, WideDouble resolution, uint64_t period,
                                                    BuildControl& control) {
    const int least_bits = nucleus_guard_bits + std::max(0, -resolution.exponent);
    int most_bits = least_bits;
    int bits = least_bits;
    NucleusSolver solver(guess, most_bits);
    for (int i = 0; i < most_nucleus_rounds; ++i) {
        const std::optional<Round> round = solver.improve(bits, period, control);
        if (!round) return std::nullopt;
        period = round->period;
        const Slopes& slopes = round->slopes;
        const WideDouble size = slopes.size();
        const int needed = nucleus_guard_bits - size.exponent;
        if (needed <= bits && solver.moved() < scaled(size, nucleus_settled_log2)) {
            return FoundMinibrot{.period = period,
                                 .nucleus = rounded_nucleus(solver.c.x, solver.c.y, size),
                                 .size = size,
                                 .symmetric = slopes.linear_reach(),
                                 .orientation = slopes.orientation(),
                                 .bulb = slopes.distortion() > 0.5};
        }
        if (needed > most_bits) solver.set_precision(most_bits = needed + 32);
        // A value serves the next two secants, by when the digits gained have grown about threefold.
        const int64_t reach = -slopes.linear_reach().exponent;
        const int64_t gained = std::max<int64_t>(-solver.moved().exponent - reach, 0);
        bits =
            static_cast<int>(std::clamp<int64_t>(reach + 4 * gained + 2 * nucleus_guard_bits, least_bits, most_bits));
    }
    return std::nullopt;
}

}  // namespace hadal
