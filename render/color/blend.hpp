// How layers combine, in linear light. The modes are those of the W3C's Compositing and Blending Level 1, with add and
// subtract. For host and device.
#pragma once

#include "render/color/linear_rgb.hpp"
#include "render/scene/look.hpp"

namespace hadal {

template <class Combine>
HADAL_HD LinearRgb by_channel(LinearRgb a, LinearRgb b, const Combine& combine) {
    return {combine(a.red, b.red), combine(a.green, b.green), combine(a.blue, b.blue)};
}

HADAL_HD float luminance(LinearRgb color) { return 0.2126F * color.red + 0.7152F * color.green + 0.0722F * color.blue; }
HADAL_HD float least_channel(LinearRgb color) { return min(color.red, min(color.green, color.blue)); }
HADAL_HD float greatest_channel(LinearRgb color) { return max(color.red, max(color.green, color.blue)); }
HADAL_HD float channel_spread(LinearRgb color) { return greatest_channel(color) - least_channel(color); }

// Adds grey, and then gives up as much saturation as brings the channels back within 0 to 1.
HADAL_HD LinearRgb with_luminance(LinearRgb color, float wanted) {
    color = lit(color, 1, wanted - luminance(color));
    const float least = least_channel(color);
    const float greatest = greatest_channel(color);
    const float kept = min(least < 0 ? wanted / (wanted - least) : 1.0F,
                           greatest > 1 ? (1 - wanted) / max(greatest - wanted, 1e-9F) : 1.0F);
    return mix({wanted, wanted, wanted}, color, kept);
}

HADAL_HD LinearRgb with_spread(LinearRgb color, float wanted) {
    const float spread = channel_spread(color);
    return spread > 1e-5F ? lit(lit(color, 1, -least_channel(color)), wanted / spread) : LinearRgb{};
}

HADAL_HD float hard_light(float below, float above) {
    return above <= 0.5F ? 2 * below * above : 1 - 2 * (1 - below) * (1 - above);
}

HADAL_HD float soft_light(float below, float above) {
    if (above <= 0.5F) return below - (1 - 2 * above) * below * (1 - below);
    const float lifted = below <= 0.25F ? ((16 * below - 12) * below + 4) * below : sqrtf(below);
    return below + (2 * above - 1) * (lifted - below);
}

HADAL_HD float blended_channel(Blend mode, float below, float above) {
    switch (mode) {
        case Blend::multiply: return below * above;
        case Blend::screen: return below + above - below * above;
        case Blend::overlay: return hard_light(above, below);  // NOLINT(*-suspicious-call-argument): by definition
        case Blend::hard_light: return hard_light(below, above);
        case Blend::soft_light: return soft_light(below, above);
        case Blend::darken: return min(below, above);
        case Blend::lighten: return max(below, above);
        case Blend::dodge: return below / max(1 - above, 1e-3F);
        case Blend::burn: return max(1 - (1 - below) / max(above, 1e-6F), 0.0F);
        case Blend::add: return below + above;
        case Blend::subtract: return max(below - above, 0.0F);
        case Blend::difference: return abs(below - above);
        default: return above;
    }
}

// These may give more light than white has.
HADAL_HD bool can_brighten(Blend mode) { return mode == Blend::multiply || mode == Blend::add || mode == Blend::dodge; }

// Both colours lie within 0 to 1, unless the mode is normal or can_brighten.
HADAL_HD LinearRgb blended(Blend mode, LinearRgb below, LinearRgb above) {
    switch (mode) {
        case Blend::normal: return above;
        case Blend::multiply: return by_channel(below, above, [](float a, float b) { return a * b; });
        case Blend::hue: return with_luminance(with_spread(above, channel_spread(below)), luminance(below));
        case Blend::saturation: return with_luminance(with_spread(below, channel_spread(above)), luminance(below));
        case Blend::color: return with_luminance(above, luminance(below));
        case Blend::luminosity: return with_luminance(below, luminance(above));
        default: return by_channel(below, above, [mode](float a, float b) { return blended_channel(mode, a, b); });
    }
}

// What one layer lays on a sample.
struct Paint {
    LinearRgb color;
    float opacity = 0;
    float glint = 0;  // white light, as a multiple of the brightness beneath
};

// A sample's colour, as the layers are laid on it from the bottom.
//
// Highlights roll off: past a knee, each channel follows Reinhard's curve s / (1 + s), which leaves the knee at slope 1
// and never reaches white. Only light that layers add is bent so. The knee rises to any colour that is painted, so the
// colours of a gradient come out as they are.
class Composite {
public:
    // Where nothing covers the backdrop yet, a layer has nothing to blend with, and shows its own colour.
    HADAL_HD Composite(LinearRgb backdrop, bool covered)
        : color_(backdrop), knee_(knee_for(backdrop)), coverage_(covered ? 1 : 0) {}

    HADAL_HD void lay(const Paint& paint, Blend mode) {
        const bool bounded = mode != Blend::normal && !can_brighten(mode);
        LinearRgb top = bounded ? blended(mode, color(), clipped(paint.color)) : blended(mode, color_, paint.color);
        if (paint.glint > 0) top = lit(top, 1, paint.glint * (color_.red + color_.green + color_.blue) / 3);
        if (coverage_ < 1) top = mix(paint.color, top, coverage_);
        if (!can_brighten(mode) || coverage_ == 0) knee_ = mix(knee_, knee_for(top), paint.opacity);
        color_ = mix(color_, top, paint.opacity);
        coverage_ += (1 - coverage_) * paint.opacity;
    }

    // From 0 to 1.
    [[nodiscard]] HADAL_HD LinearRgb color() const {
        return by_channel(color_, knee_, [](float light, float knee) {
            const float excess = light - knee;
            return excess > 0 ? knee + excess * (1 - knee) / (excess + (1 - knee)) : light;
        });
    }

private:
    HADAL_HD static LinearRgb knee_for(LinearRgb painted) {
        const auto knee = [](float light) { return min(max(light, 0.8F), 1.0F); };
        return {knee(painted.red), knee(painted.green), knee(painted.blue)};
    }

    LinearRgb color_;
    LinearRgb knee_;
    float coverage_;
};

}  // namespace hadal
