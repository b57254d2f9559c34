// Near a nucleus, one period takes the offset x from the critical point to L f(x) + B (c - nucleus). Here f is the step
// that leaves the critical point, of degree d; L is the product of the other steps' slopes; and B is the derivative of
// x by c. With x in units of s = |L f(1)|^(-1 / (d - 1)) that is the formula itself, so the minibrot is the whole set
// seen through s / B. In a folded formula B does not keep angles, which is what skews a mini-ship.
#include "render/deep/finder/nucleus.hpp"

#include <algorithm>
#include <numbers>

#include "render/deep/finder/critical_probe.hpp"

namespace hadal {
namespace {

constexpr int most_idle_rounds = 6;       // of Newton's method, with no move smaller than all before
constexpr int runaway_exponent = 64;      // of z; the formula's own test may fail on the way to a nucleus
constexpr uint64_t most_start_lag = 8;    // steps by which a start may come after the critical point
constexpr uint64_t most_symmetries = 16;  // critical points of one cycle that a symmetry makes alike
constexpr double greatest_size = 50;      // past it the point has run off, or hardly moves the orbit

// False if the orbit ends instead.
bool take_step(PointOrbit& orbit, BuildControl& control) {
    if (!orbit.goes_on()) return false;
    control.count_unstored_step();
    orbit.advance();
    return true;
}

// An orbit that is tested for a cycle. An early point of it must be on the cycle, or it was only drawn there.
class CycleWalk {
public:
    CycleWalk(PointOrbit& orbit, BuildControl& control)
        : orbit_(orbit), control_(control), early_(orbit.bits()), gap_(orbit.bits()) {}

    // False if the orbit ends first.
    bool walk(uint64_t steps) {
        for (; steps > 0; --steps) {
            if (!take_step(orbit_, control_)) return false;
            // A start may be a critical point or value that is only like one on the cycle, so this is z_2.
            if (++steps_ == 2) early_.assign(orbit_.z());
            has_closed_ |= steps_ > 2 && distance_from(early_).exponent < -40;
        }
        return true;
    }
    WideDouble distance_from(const BigComplex& z) {
        gap_.assign(orbit_.z());
        gap_.subtract(z);
        return modulus(gap_.wide());
    }
    [[nodiscard]] bool has_closed() const { return has_closed_; }

private:
    PointOrbit& orbit_;
    BuildControl& control_;
    BigComplex early_;
    BigComplex gap_;
    uint64_t steps_ = 0;
    bool has_closed_ = false;
};

WideDouble unit_of(WideDouble gain, double power) { return wide_exp2(-log2_of(gain) / (power - 1)); }

// A nucleus often lies on a fold, and has the derivatives of one `side` of it. This is far less than its error matters.
void set_aside(BigComplex& point, const BigComplex& c, int bits, double side) {
    point.x.assign(WideDouble(0.75, 32 - bits));
    point.y.assign(WideDouble(side, 32 - bits));
    point.add(c);
}

struct NewtonRound {
    WideDouble moved;
    WideDouble least_size;  // no more than the component's, along any direction
};

std::optional<NewtonRound> improve(const OrbitGraph& graph, BigComplex& c, int bits, uint64_t steps,
                                   BuildControl& control) {
    BigComplex point(bits);
    set_aside(point, c, bits, -1);
    // A round at most doubles the digits that are right, so the derivative needs only half of them.
    PointOrbit orbit(graph, point, {bits, (bits + nucleus_guard_bits) / 2, false});
    WideDouble gain(1);
    WideDouble most_gain(1);
    for (uint64_t n = 0; n < steps; ++n) {
        if (n > 0) gain = gain * largest_gain(orbit.slope());
        most_gain = std::max(most_gain, gain);
        if (!take_step(orbit, control) || orbit.z().wide().exponent > runaway_exponent) return std::nullopt;
    }
    CriticalProbe probe(orbit);
    if (!probe.aim()) return std::nullopt;
    c.assign(point);
    c.add(probe.move());
    return NewtonRound{modulus(probe.move().wide()),
                       unit_of(most_gain, probe.power()) / largest_gain(probe.approach().rounded())};
}

// From a critical point to the next.
struct Passage {
    uint64_t steps = 1;
    WideMap slope;     // L
    WideValue change;  // the gradient of ln |L| by the point
};

std::optional<Passage> pass_on(PointOrbit& orbit, CriticalProbe& probe, CycleWalk& cycle, uint64_t most_steps) {
    for (Passage passage; passage.steps <= most_steps && cycle.walk(1); ++passage.steps) {
        const WideMap further = orbit.slope() * passage.slope;
        if (further.exponent < -16) return passage;
        passage.slope = further;
        passage.change = (passage.change + probe.slope_change()).normalized();
    }
    return std::nullopt;
}

// The direction of x that a period keeps, where the cusp is. At a fold the copy is a turned variant of the formula,
// and this is where its real axis goes.
double cusp_angle(const LocalForm& form, const WideMap& slope) {
    const Vec2 image = (slope * form.coefficient).mantissa;
    const double angle = std::atan2(image.y, image.x);
    if (form.handedness == 0) return angle;
    const bool mirrors = form.handedness * determinant(slope.mantissa) < 0;
    return angle / (mirrors ? 1 + form.power : 1 - form.power);
}

// By how much L changes across the component: hardly at all in a minibrot. In the bulb of period 2 of z^d + c it is
// d^(-1 / (d - 1)) of itself, and in other bulbs about as much.
bool is_bulb(double change, double power) { return change > 0.65 * std::pow(power, -1 / (power - 1)); }

std::optional<FoundMinibrot> measure(const OrbitGraph& graph, const BigComplex& c, int bits, uint64_t steps,
                                     double side, BuildControl& control) {
    BigComplex point(bits);
    set_aside(point, c, bits, side);
    PointOrbit orbit(graph, point, {bits, rough_derivative_bits});
    CriticalProbe probe(orbit);
    CycleWalk cycle(orbit, control);
    if (!cycle.walk(steps) || !probe.aim()) return std::nullopt;
    const auto [scale, shape, mirrors] = probe.approach().inverted();
    const std::optional<LocalForm> form = probe.local_form();
    BigComplex first(bits);
    first.assign(orbit.z());
    const std::optional<Passage> passage = pass_on(orbit, probe, cycle, steps + most_start_lag);
    if (!form || !passage || !probe.aim()) return std::nullopt;
    // If this is another critical point, the symmetry that makes them alike has turned B and L both.
    const WideMap symmetry_undone{inverse(shape) * probe.approach().inverted().shape};

    const WideDouble unit = unit_of(largest_gain(passage->slope) * modulus(form->coefficient), form->power);
    uint64_t passages = 1;
    for (; cycle.distance_from(first) > scaled(unit, -20); ++passages) {
        if (passages == most_symmetries || !cycle.walk(passage->steps)) return std::nullopt;
    }
    const WideDouble size = unit * scale;
    if (!cycle.walk(2) || !cycle.has_closed() || !(size < WideDouble(greatest_size))) return std::nullopt;

    const double cusp = cusp_angle(*form, passages == 1 ? passage->slope : symmetry_undone * passage->slope);
    const Mat2 copy = shape * Mat2{std::cos(cusp), -std::sin(cusp), std::sin(cusp), std::cos(cusp)};
    const double sense = mirrors ? -1 : 1;
    const double turn = std::atan2(copy.yx - sense * copy.xy, copy.xx + sense * copy.yy) * 180 / std::numbers::pi;
    const bool has_symmetry = graph.is_holomorphic && form->power == std::round(form->power);
    const WideDouble change = modulus(WideMap{{copy.xx, copy.yx, copy.xy, copy.yy}} * passage->change);
    return FoundMinibrot{.period = passages * passage->steps,
                         .nucleus = rounded_nucleus(c.x, c.y, size * (1 / largest_gain(shape))),
                         .size = size,
                         .symmetric = WideDouble(1) / std::max(change, WideDouble(0.5)),
                         .orientation = std::remainder(turn, has_symmetry ? 360 / (form->power - 1) : 360) + 0.0,
                         .stretch = stretch_of(shape),
                         .power = form->power,
                         .bulb = is_bulb((change * size).plain(), form->power)};
}

// On the real axis each side has a skew of its own, and the ship lies on the side with less.
std::optional<FoundMinibrot> measure_better_side(const OrbitGraph& graph, const BigComplex& c, int bits, uint64_t steps,
                                                 BuildControl& control) {
    std::optional<FoundMinibrot> below = measure(graph, c, bits, steps, -1, control);
    if (!below || below->stretch == Stretch{} || below->nucleus.im != Decimal{}) return below;
    std::optional<FoundMinibrot> above = measure(graph, c, bits, steps, 1, control);
    return above && above->stretch.factor < below->stretch.factor ? above : below;
}

}  // namespace

std::optional<FoundMinibrot> find_nucleus(const OrbitGraph& graph, const Point& guess, WideDouble resolution,
                                          uint64_t steps, BuildControl& control) {
    const int least_bits = nucleus_guard_bits + std::max(0, -resolution.exponent);
    int bits = least_bits;
    BigComplex c(bits);
    assign_point(c, guess);
    WideDouble least_move(1, 32);
    for (int i = 0, idle = 0; i < most_nucleus_rounds && idle < most_idle_rounds; ++i) {
        const std::optional<NewtonRound> round = improve(graph, c, bits, steps, control);
        if (!round) return std::nullopt;
        const int needed = nucleus_guard_bits - round->least_size.exponent;
        if (bits >= needed && round->moved < scaled(round->least_size, nucleus_settled_log2))
            return measure_better_side(graph, c, bits, steps, control);
        idle = round->moved < least_move ? 0 : idle + 1;
        least_move = std::min(least_move, round->moved);
        // The next round will leave four times the digits that this one has found right.
        const int gained = std::clamp(resolution.exponent - round->moved.exponent, 0, bits);
        bits = std::max(bits, std::min(needed + 32, least_bits + 4 * gained));
        c.set_precision(bits);
    }
    return std::nullopt;
}

}  // namespace hadal
