#include "render/deep/quadratic_table.hpp"

#include <algorithm>

#include "render/math/float_pair.hpp"

namespace hadal {
namespace {

// A jump costs about as much as the least. With no more than the most, an offset too large for a leaf is within a
// float's range where the leaf begins.
constexpr LeafSteps quadratic_leaves{12, 32};

// The coefficients of t, t^2 and so on.
using Polynomial = std::array<Vec2, jump_order>;

Polynomial product(const Polynomial& a, const Polynomial& b) {
    Polynomial result{};
    for (int i = 0; i < jump_order; ++i) {
        for (int j = 0; i + j + 1 < jump_order; ++j)
            result[i + j + 1] = result[i + j + 1] + unfused_product(a[i], b[j]);
    }
    return result;
}

Polynomial plus_multiple(Polynomial a, const Polynomial& b, Vec2 factor) {
    for (int i = 0; i < jump_order; ++i) a[i] = a[i] + unfused_product(b[i], factor);
    return a;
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
    for (uint32_t i = segment.first + 1; i < segment.first + segment.steps; ++i) {
        const Vec2 doubled = orbit.plain(i) * 2.0;
        const double size = length(doubled);
        const double inverse_gain = 1 / (gain * size);
        const double inverse_size = gain * inverse_gain;
        c_error += 2 * (inverse_radius * inverse_gain + inverse_size * inverse_size);
        inverse_radius += gain * inverse_size;
        gain *= size;
        z = plus_multiple(product(z, z), z, doubled);
        beta = beta + Vec2{z[0].x, -z[0].y} * (inverse_gain * inverse_gain);
    }
    Series series{WideComplex<double>{z[0], 0}.normalized(), WideComplex<double>{beta, 0}.normalized(),
                  WideDouble(inverse_radius), WideDouble(c_error)};
    Vec2 unit = reciprocal(z[0]);
    for (int i = 1; i < jump_order && inverse_radius != 0; ++i) {
        unit = unit * (1 / inverse_radius);
        series.coefficients[i - 1] = z[i] * unit;
    }
    return series;
}

// Segment x, then the step from `middle`, then the rest of segment y. The sums of y are in terms of its own w, which is
// `entry` times x's to first order. So its beta is divided by that and its inverse_radius multiplied. Moving its
// beta c back through x and the middle step adds to c_error as one step's c does in a leaf.
Series joined_series(const Series& x, const Series& y, WideComplex<double> middle) {
    const WideComplex<double> doubled{middle.mantissa, middle.exponent + 1};
    const WideComplex<double> entry = (doubled * x.slope).normalized();  // the slope from x's w to y's
    const WideDouble gain = modulus(x.slope);
    const WideDouble size = modulus(doubled);
    Series result;
    result.slope = (y.slope * entry).normalized();
    result.beta = (x.beta + y.beta * reciprocal(entry)).normalized();
    result.inverse_radius = x.inverse_radius + gain / size + gain * size * y.inverse_radius;
    result.c_error =
        x.c_error + y.c_error + modulus(y.beta) / size * (x.inverse_radius / gain + WideDouble(1) / size) * 2.0;

    // In the joint t, each of these three factors has a modulus of at most 1.
    const WideDouble unit = WideDouble(1) / result.inverse_radius;
    const double x_share = (x.inverse_radius * unit).plain();
    const Vec2 step_share = (x.slope * reciprocal(doubled) * unit).plain();
    const Vec2 y_share = (entry * (y.inverse_radius * unit)).plain();

    // h is y's w over `entry`, times the joint inverse_radius: x's series, and then the middle step's square.
    Polynomial h{Vec2{1, 0}};
    double x_power = 1;
    for (int i = 1; i < jump_order; ++i) h[i] = x.coefficients[i - 1] * (x_power *= x_share);
    h = plus_multiple(h, product(h, h), step_share);
    Polynomial sum = h;
    Polynomial h_power = h;
    Vec2 y_power{1, 0};
    for (const Vec2 coefficient : y.coefficients) {
        h_power = product(h_power, h);
        y_power = y_power * y_share;
        sum = plus_multiple(sum, h_power, coefficient * y_power);
    }
    std::copy(sum.begin() + 1, sum.end(), result.coefficients.begin());
    return result;
}

// The terms left out of the series add up to at most |t|^jump_order / (1 - |t|), which sets `radius`. Only exponents
// are compared: each part of u stays under `radius`, and so does |beta c|.
JumpNode node_of(const Series& series, const OrbitSegment& segment, uint32_t first_node) {
    constexpr int largest = -2;  // so that no jump starts from a point that has escaped
    JumpNode node{largest, largest, segment.steps, first_node + segment.node + segment.size};
    if (segment.steps == 1) return node;
    const WideDouble radius = WideDouble(1, jump_error_log2 / jump_order) / series.inverse_radius;
    const WideDouble c_radius = WideDouble(1, jump_error_log2) / series.c_error;
    node.max_u_exponent = std::min(radius.exponent - 1, largest);
    node.max_c_exponent = std::min({radius.exponent - series.beta.exponent - 3, c_radius.exponent - 1, largest});
    return node;
}

template <class Real>
Jump<Real> jump_of(const Series& series, WideComplex<double> z) {
    Jump<Real> jump{narrowed<Real>(z.mantissa),
                    narrowed<Real>(series.beta.mantissa),
                    narrowed<Real>(series.slope.mantissa),
                    {},
                    z.exponent,
                    series.beta.exponent,
                    series.slope.exponent,
                    series.inverse_radius.exponent};
    double power = 1;  // the kernel's t lacks the mantissa of inverse_radius
    for (int i = 0; i < jump_order - 1; ++i)
        jump.coefficients[i] = narrowed<Real>(series.coefficients[i] * (power *= series.inverse_radius.mantissa));
    return jump;
}

}  // namespace

QuadraticTable::QuadraticTable(const Orbit& orbit, const BuildControl& control)
    : orbit_(orbit),
      control_(control),
      tree_(orbit, quadratic_leaves, control),
      series_(tree_.fold<Series>(
          control, [&](const OrbitSegment& segment) { return leaf_series(orbit, segment); },
          [&](const Series& x, const Series& y, const OrbitSegment& right) {
              return joined_series(x, y, joined(orbit.wide(right.first)));
          })) {}

std::vector<PeriodCandidate> QuadraticTable::periods() const {
    std::vector<PeriodCandidate> periods;
    for (auto i = static_cast<uint32_t>(tree_.segments.size() - 1); i != OrbitSegment::none;
         i = tree_.segments[i].left) {
        const OrbitSegment& segment = tree_.segments[i];
        periods.push_back({series_[i], joined(orbit_.wide(segment.steps)), segment.steps, segment.node});
    }
    return periods;
}

template <class Real>
void QuadraticTable::write(const QuadraticArrays<Real>& arrays, uint32_t first_node, uint32_t first_point) const {
    const auto put = [&](uint32_t node, const JumpNode& value, const Series& series, uint32_t orbit_index) {
        arrays.nodes[first_node + node] = value;
        arrays.jumps[first_node + node] = jump_of<Real>(series, joined(orbit_.wide(orbit_index)));
        arrays.orbit_indices[first_node + node] = first_point + orbit_index;
    };
    for_each_index(0, tree_.segments.size(), control_, [&](size_t begin, size_t end) {
        for (size_t i = begin; i < end; ++i) {
            const OrbitSegment& segment = tree_.segments[i];
            put(segment.node, node_of(series_[i], segment, first_node), series_[i], segment.first);
        }
    });
    put(node_count() - 1, {}, {}, point_count() - 1);
    for_each_index(0, point_count(), control_, [&](size_t begin, size_t end) {
        for (size_t i = begin; i < end; ++i) arrays.points[first_point + i] = {narrowed<Real>(orbit_.plain(i))};
    });
}

template void QuadraticTable::write(const QuadraticArrays<float>&, uint32_t, uint32_t) const;
template void QuadraticTable::write(const QuadraticArrays<double>&, uint32_t, uint32_t) const;
template void QuadraticTable::write(const QuadraticArrays<FloatPair>&, uint32_t, uint32_t) const;

}  // namespace hadal
