#include "render/deep/finder/ball.hpp"

namespace hadal {
namespace {

int bits_for(const OrbitGraph& graph, const View& view, WideDouble radius) {
    return 96 + graph.bits_to_resolve(radius * (1 / largest_gain(transform(view))));
}

// A view is often centred on a fold or a pole, where there is no derivative.
const BigComplex& set_beside(BigComplex& point, const Point& center, WideDouble radius) {
    const int places = 12 - static_cast<int>(log10_of(radius));
    assign_point(point, {center.re + Decimal::rounded(radius * 3e-8, places),
                         center.im - Decimal::rounded(radius * 2e-8, places)});
    return point;
}

}  // namespace

Ball::Ball(const OrbitGraph& graph, const View& view, WideDouble radius)
    : axes_{transform(view)},
      radius_(radius),
      center_(bits_for(graph, view, radius)),
      orbit_(graph, set_beside(center_, view.center, radius), {bits_for(graph, view, radius), rough_derivative_bits}),
      has_memory_(graph.has_memory()),
      starts_at_critical_point_(largest_gain(orbit_.slope()).exponent < -40) {}

std::optional<BallStep> Ball::step() {
    if (!orbit_.goes_on() || has_settled()) return std::nullopt;
    orbit_.advance();
    ++steps_;
    const WideMap slope = orbit_.slope();
    by_value_ = slope * by_value_;
    reach_ = largest_gain(orbit_.by_point().rounded() * axes_) * radius_;
    if (reach_.exponent > widest_) {
        widest_ = reach_.exponent;
        widest_at_ = steps_;
    }
    const WideDouble gain = largest_gain(slope);
    return BallStep{gain, holds_critical_point(gain)};
}

// With memory the slope by z alone says nothing of that, so the sign is that the disc has long ceased to grow.
bool Ball::has_settled() const {
    return has_memory_ ? steps_ > 1000 + 16 * widest_at_ : by_value_.exponent < fallen_log2;
}

bool Ball::holds_critical_point(WideDouble slope) {
    // In a hybrid, a critical point in another phase does not lead back to the start.
    const bool is_in_phase = orbit_.is_in_first_phase();
    phase_repeats_ |= is_in_phase;
    if (!is_in_phase && phase_repeats_ && starts_at_critical_point_) return false;
    // From a power of 1.5 up, a slope is at most about the root of the distance to a critical point.
    if (slope * slope > scaled(reach_, 16) || !probe_.aim()) return false;
    return modulus(WideMap{inverse(axes_.mantissa)} * BigEvaluator::rounded(probe_.move())) < radius_;
}

}  // namespace hadal
