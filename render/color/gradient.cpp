// The gradient is a monotone cubic through the stops in each OKLab channel and in opacity. Its slope is continuous, so
// the eye finds no line at a stop, and it never overshoots one. Two stops at one position make a sharp edge.
#include "render/color/gradient.hpp"

#include <algorithm>

#include "render/color/oklab.hpp"

namespace hadal {
namespace {

using OklabAndOpacity = std::array<double, 4>;

struct Knot {
    double position = 0;
    OklabAndOpacity color{};
    OklabAndOpacity slope{};
};

// Fritsch and Butland's weighted harmonic mean of the two chords: zero at a peak, and under three times either chord.
double slope_between(double width_before, double rise_before, double width_after, double rise_after) {
    constexpr double edge = 1e-12;  // stops closer than this are at one position
    if (width_before < edge) return width_after < edge ? 0 : rise_after / width_after;
    if (width_after < edge) return rise_before / width_before;
    if (rise_before * rise_after <= 0) return 0;
    const double weight_before = 2 * width_after + width_before;
    const double weight_after = width_after + 2 * width_before;
    return (weight_before + weight_after) /
           (weight_before * width_before / rise_before + weight_after * width_after / rise_after);
}

// Three turns of the stops, so that every place from 0 to 1 lies between two knots.
std::vector<Knot> knots_of(const std::vector<Stop>& stops) {
    std::vector<Knot> knots;
    for (const int turn : {-1, 0, 1}) {
        for (const Stop& stop : stops) {
            const auto [lightness, a, b] = to_oklab(stop.color);
            knots.push_back({stop.position + turn, {lightness, a, b, stop.opacity}});
        }
    }
    for (size_t i = 1; i + 1 < knots.size(); ++i) {
        const Knot& before = knots[i - 1];
        const Knot& after = knots[i + 1];
        Knot& knot = knots[i];
        for (size_t c = 0; c < knot.color.size(); ++c) {
            knot.slope[c] = slope_between(knot.position - before.position, knot.color[c] - before.color[c],
                                          after.position - knot.position, after.color[c] - knot.color[c]);
        }
    }
    return knots;
}

OklabAndOpacity hermite(const Knot& from, const Knot& to, double position) {
    const double width = to.position - from.position;
    const double t = (position - from.position) / width;
    OklabAndOpacity color{};
    for (size_t c = 0; c < color.size(); ++c) {
        color[c] = from.color[c] + t * t * (3 - 2 * t) * (to.color[c] - from.color[c]) +
                   width * t * (1 - t) * ((1 - t) * from.slope[c] - t * to.slope[c]);
    }
    return color;
}

std::vector<OklabAndOpacity> sample_knots(const Palette& palette, int count) {
    const std::vector<Knot> knots = knots_of(palette.stops);
    std::vector<OklabAndOpacity> samples(static_cast<size_t>(count));
    for (size_t i = 0; i < samples.size(); ++i) {
        const double position = static_cast<double>(i) / count;
        const auto next = std::ranges::upper_bound(knots, position, {}, &Knot::position);
        samples[i] = hermite(*(next - 1), *next, position);
    }
    return samples;
}

}  // namespace

std::vector<LinearRgb> sample_gradient_linear(const Palette& palette, int count) {
    std::vector<LinearRgb> colors(static_cast<size_t>(count));
    std::ranges::transform(sample_knots(palette, count), colors.begin(),
                           [](const OklabAndOpacity& at) { return from_oklab({at[0], at[1], at[2]}); });
    return colors;
}

std::vector<float> sample_opacity(const Palette& palette, int count) {
    std::vector<float> opacities(static_cast<size_t>(count));
    std::ranges::transform(sample_knots(palette, count), opacities.begin(),
                           [](const OklabAndOpacity& at) { return saturate(static_cast<float>(at[3])); });
    return opacities;
}

std::vector<Srgb> sample_gradient(const Palette& palette, int count) {
    std::vector<Srgb> colors(static_cast<size_t>(count));
    std::ranges::transform(sample_gradient_linear(palette, count), colors.begin(), to_srgb);
    return colors;
}

}  // namespace hadal
