// What the layers make of a sample inside. For host and device.
#pragma once

#include "render/color/linear_rgb.hpp"
#include "render/iterate/channels.hpp"

namespace hadal {

// Periods lie a golden section of the hue circle apart, in OKLCh. Those that come close again, 8 or 13 periods on,
// differ in lightness.
HADAL_HD LinearRgb period_color(uint32_t period) {
    const float hue = static_cast<float>((period * 0x9e3779b9U) >> 8U) * (6.2831853F * 0x1p-24F) + 0.8F;
    const float lightness = 0.55F + 0.18F * static_cast<float>(period % 3);
    const float a = 0.21F * cosf(hue);
    const float b = 0.21F * sinf(hue);
    const auto cone = [&](float of_a, float of_b) {
        const float root = lightness + of_a * a + of_b * b;
        return root * root * root;
    };
    const float l = cone(0.39634F, 0.21580F);
    const float m = cone(-0.10556F, -0.06385F);
    const float s = cone(-0.08948F, -1.29149F);
    return {saturate(4.07674F * l - 3.30771F * m + 0.23097F * s), saturate(-1.26844F * l + 2.60976F * m - 0.34132F * s),
            saturate(-0.00420F * l - 0.70342F * m + 1.70761F * s)};
}

// From 0 to about 1, for a sample of a parameter plane: by the periods in which its cycle draws an orbit 16 times
// nearer.
HADAL_HD float settling_by_rate(float pull) {
    return quick_log2(1 - 4 / min(quick_log2(max(1 - pull, 1e-30F)), -0x1p-10F)) / 12;
}

// For a sample of a Julia set: a turn is the time in which its cycle draws an orbit e^8 times nearer, so that slow and
// quick cycles look alike. This is the logarithm of the Koenigs coordinate.
HADAL_HD float settling_turns(Interior interior) {
    return interior.settling * quick_log2(max(1 - interior.pull, 0.5F)) * (-0.6931472F / 8);
}

// The distance to the edge as a value: 0 on it, and 1 at half the picture's height.
HADAL_HD float edge_value(float steepness, float picture_height) {
    return saturate(quick_log2(1 + 510 / max(steepness * picture_height, 1e-6F)) / 8);
}

// How the settling shows in the Look's own gradient.
struct InsideLight {
    float turns;  // along the gradient, before its density and offset
    float gain;
};

// From the edge inwards the colours run back through those that led to it from outside, and ripple with the settling.
HADAL_HD InsideLight julia_light(Interior interior, float edge) {
    const float rings = 8 * settling_turns(interior);
    const float ripple = sinf(6.2831853F * (rings - floorf(rings)));
    return {1.15F - edge * (1.1F * sqrtf(edge) - 0.045F * ripple), saturate(3 * edge)};
}

// Each component glows from its nucleus, and fades into the inside's colour at its edge.
HADAL_HD InsideLight component_light(float pull) { return {0.1F + 0.5F * pull, 0.5F * pull}; }

}  // namespace hadal
