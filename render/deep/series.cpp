#include "render/deep/series.hpp"

#include <algorithm>

#include "render/deep/segment_tree.hpp"

namespace hadal {
namespace {

// A jump costs about as much as the least. With no more than the most, an offset too large for a leaf is within a
// float's range where the leaf begins.
constexpr LeafSteps quadratic_leaves{12, longest_leaf};

// The coefficients of w, w^2 and so on.
using Polynomial = std::array<Vec2, jump_order>;

// z^2 + factor z.
Polynomial stepped(const Polynomial& z, Vec2 factor) {
    static_assert(jump_order == 4);
    const Vec2 doubled = z[0] * 2.0;
    return {unfused_product(z[0], factor), unfused_product(z[1], factor) + unfused_product(z[0], z[0]),
            unfused_product(z[2], factor) + unfused_product(doubled, z[1]),
            unfused_product(z[3], factor) + unfused_product(doubled, z[2]) + unfused_product(z[1], z[1])};
}

// Takes the polynomial through z <- z^2 + 2Z z, step by step. If z is bounded term by term by |A| w / (1 - v w), the
// result is bounded by |2ZA| w / (1 - (v + |A| / |2Z|) w): that is the sum for inverse_radius. The step's c then adds
// 1 / (2ZA) to beta, and twice the new v over |2ZA| to c_error.
Series leaf_series(const Orbit& orbit, const OrbitSegment& segment) {
    Polynomial z{Vec2{1, 0}};  // in w
    Vec2 beta{1, 0};
    double gain = 1;  // |z[0]|
    double inverse_radius = 0;
    double c_error = 0;
    for (uint32_t i = segment.first + 1; i < segment.first + segment.length; ++i) {
        const Vec2 doubled = orbit.plain(i) * 2.0;
        const double size = length(doubled);
        const double inverse_gain = 1 / (gain * size);
        const double inverse_size = gain * inverse_gain;
        c_error += 2 * (inverse_radius * inverse_gain + inverse_size * inverse_size);
        inverse_radius += gain * inverse_size;
        gain *= size;
        z = stepped(z, doubled);
        beta = beta + Vec2{z[0].x, -z[0].y} * (inverse_gain * inverse_gain);
    }
    Series series{{WideDouble(inverse_radius)},
                  WideComplex<double>{z[0], 0}.normalized(),
                  WideComplex<double>{beta, 0}.normalized(),
                  WideDouble(c_error)};
    Vec2 unit = reciprocal(z[0]);
    for (int i = 1; i < jump_order && inverse_radius != 0; ++i) {
        unit = unit * (1 / inverse_radius);
        series.coefficients[i - 1] = z[i] * unit;
    }
    return series;
}

// A repeat is its prefix, begun at w = Z^2 in place of 0. That is so small that only the slope shows it.
Series repeated_series(Series prefix, WideComplex<double> z) {
    const Vec2 t = (z * z * prefix.inverse_radius).plain();
    prefix.slope.mantissa = prefix.slope.mantissa + prefix.slope.mantissa * prefix.coefficients[0] * t * 2.0;
    return prefix;
}

constexpr int largest_exponent = -2;  // so that no jump starts from a point that has escaped

// The terms left out of the series add up to at most |t|^jump_order / (1 - |t|).
int radius_exponent(const Series& series) {
    return (WideDouble(1, jump_error_log2 / jump_order) / series.inverse_radius).exponent;
}

}  // namespace

// The sums of y are in terms of its own w, which is `entry` times x's to first order. So its beta is divided by that
// and its inverse_radius multiplied. Moving its beta c back through x and the middle step adds to c_error as one step's
// c does in a leaf.
Series joined_series(const Series& x, const Series& y, WideComplex<double> middle, const Step& step) {
    const double less = step.power - 1;
    WideComplex<double> slope = middle * WideComplex<double>{step.factor * step.power, 0};
    for (int i = 2; i < step.power; ++i) slope = slope * middle;
    const WideComplex<double> entry = (slope * x.slope).normalized();
    const Bend bend =
        followed_by(x, x.slope * reciprocal(middle) * WideDouble(less / 2), power_coefficients(step.power));
    return {followed_by(bend, entry * y.inverse_radius, y.coefficients), (y.slope * entry).normalized(),
            (x.beta + y.beta * reciprocal(entry)).normalized(),
            x.c_error + y.c_error + modulus(y.beta) * bend.inverse_radius / modulus(entry) * 2.0};
}

int Series::max_u_exponent() const {
    return inverse_radius.mantissa == 0 ? largest_exponent : std::min(radius_exponent(*this) - 1, largest_exponent);
}

// |beta c| stays under the radius too.
int Series::max_c_exponent() const {
    if (inverse_radius.mantissa == 0) return largest_exponent;
    const WideDouble c_radius = WideDouble(1, jump_error_log2) / c_error;
    return std::min({radius_exponent(*this) - beta.exponent - 3, c_radius.exponent - 1, largest_exponent});
}

SegmentTree quadratic_tree(const Orbit& orbit, size_t last, const BuildControl& control) {
    return {orbit, last, quadratic_leaves, control};
}

std::vector<Series> series_of(const SegmentTree& tree, const Orbit& orbit, const BuildControl& control) {
    const auto leaf = [&](const OrbitSegment& segment) {
        const Series* prefix = segment.length == 1 ? orbit.repeated_at(segment.first) : nullptr;
        return prefix != nullptr ? repeated_series(*prefix, joined(orbit.wide(segment.first)))
                                 : leaf_series(orbit, segment);
    };
    return tree.fold<Series>(control, leaf, [&](const Series& x, const Series& y, const OrbitSegment& right) {
        return joined_series(x, y, joined(orbit.wide(right.first)), {});
    });
}

}  // namespace hadal
