// What one layer makes of one sample. For host and device.
//
// A new Colouring is a case in `has_value` and in `value`. That gives it a gradient, a blend and a use as a mask.
#pragma once

#include "render/color/blend.hpp"
#include "render/color/count_scale.hpp"
#include "render/color/field_view.hpp"
#include "render/color/inside_shading.hpp"
#include "render/math/plane.hpp"

namespace hadal {

constexpr int gradient_entries = 2048;

struct alignas(16) GradientEntry {
    float red = 0;
    float green = 0;
    float blue = 0;
    float opacity = 1;
};

// All that the layers may read of a sample. What the Field lacks has its default.
struct LayerInput {
    Sample sample;
    bool outside = false;  // it has a count, and is drawn by that
    Slope slope;
    float relief_share = 1;
    OrbitStats stats;
    Root root;
    uint32_t period = 0;
    bool has_interior = false;
    Interior interior;
    bool is_julia = false;
    const float* typed = nullptr;  // the sample's values of the typed colourings
    float picture_height = 1;
    float ln_degree = 1;

    // -1 to 1.
    [[nodiscard]] HADAL_HD float stripe() const { return static_cast<float>(stats.stripes) / 32767 - 1; }
    [[nodiscard]] HADAL_HD float trap_distance() const { return static_cast<float>(stats.trap) / 65535; }
};

// Where a layer's or a mask's values come from.
struct ValueSource {
    Colouring colouring = Colouring::count;
    ValueKind value_kind = ValueKind::share;  // these are for a typed one
    bool colours_inside = false;              // a sample with a count may be drawn as inside
    int8_t channel = -1;                      // among the Field's typed ones, if it is there

    bool operator==(const ValueSource&) const = default;
};

// A Layer as the kernels read it.
struct LayerShading : ValueSource {
    Blend blend = Blend::normal;
    bool has_own_gradient = false;
    bool masked = false;
    bool julia_only = false;
    ValueSource mask;
    float mask_from = 0;
    float mask_gain = 1;  // 1 / (to - from)
    float opacity = 1;
    const GradientEntry* gradient = nullptr;  // gradient_entries of them, in the back end's memory
    CountScale scale;
    float streaks = 0;
    float contrast = 1;
    float width = 1;
    float depth = 0;
    float gloss = 0;
    Complex<float> light;  // the unit vector towards it: x and y here, then its height
    float light_height = 1;
    LinearRgb ink;

    bool operator==(const LayerShading&) const = default;

    // The sample has a value of the layer's colouring.
    [[nodiscard]] HADAL_HD Paint paint(const LayerInput& in) const {
        Paint result = has_own_gradient ? own_paint(in) : usual_paint(in);
        result.opacity *= opacity * unmasked(in);
        return result;
    }

    // The share of the layer that its mask lets through.
    [[nodiscard]] HADAL_HD float unmasked(const LayerInput& in) const {
        if (julia_only && !in.is_julia) return 0;
        if (!masked) return 1;
        return has_value(mask, in) ? smooth_step((value(mask, in) - mask_from) * mask_gain) : 0;
    }

    HADAL_HD static bool has_value(ValueSource source, const LayerInput& in) {
        const Colouring kind = source.colouring;
        if (kind == Colouring::typed)
            return (in.outside || source.colours_inside) && in.typed != nullptr && source.channel >= 0 &&
                   is_typed_value(in.typed[source.channel]);
        if (kind == Colouring::period) return in.period != 0;
        if (kind == Colouring::multiplier) return in.interior.pull > 0;
        if (kind == Colouring::settling || kind == Colouring::edge)
            return in.is_julia ? in.has_interior : in.interior.pull > 0;
        return kind == Colouring::roots ? in.root.exists() : in.outside;
    }

    // About 0 to 1.
    [[nodiscard]] HADAL_HD float value(ValueSource source, const LayerInput& in) const {
        switch (source.colouring) {
            case Colouring::count: return scale.place(in.sample);
            case Colouring::roots: return root_turns(in.root.z) - floorf(root_turns(in.root.z));
            case Colouring::stripes: return mul_add(contrast * in.stripe(), 0.5F, 0.5F);
            case Colouring::trap: return in.trap_distance();
            case Colouring::relief: return lighting(in).gain / 2;
            // 1 at 1023 widths.
            case Colouring::filaments: return quick_log2(1 + 1 / max(nearness(in), 1e-6F)) / 10;
            // Periods lie a golden section apart.
            case Colouring::period: return static_cast<float>((in.period * 0x9e3779b9U) >> 8U) * 0x1p-24F;
            case Colouring::settling:
                return in.is_julia ? 1 - 1 / (1 + settling_turns(in.interior)) : settling_by_rate(in.interior.pull);
            case Colouring::multiplier: return 1 - in.interior.pull;
            case Colouring::edge: return edge_value(in.slope.steepest, in.picture_height);
            case Colouring::typed: return typed_value(source.value_kind, in.typed[source.channel]);
        }
        return 0;
    }

    // Where in its gradient the layer takes its colour from, modulo 1.
    [[nodiscard]] HADAL_HD float position(const LayerInput& in) const {
        if (colouring == Colouring::count) return mul_add(streaks * in.stripe(), 0.3F, scale.position(in.sample));
        if (colouring == Colouring::roots) return root_turns(in.root.z) + scale.offset;
        if (!has_own_gradient && colouring == Colouring::trap)
            return mul_add(scale.turns(in.sample), 0.25F, mul_add(trap_glow(in), 0.5F, scale.offset));
        if (colouring == Colouring::settling && (in.is_julia || !has_own_gradient))
            return mul_add(has_own_gradient ? settling_turns(in.interior) : inside_light(in).turns, scale.density,
                           scale.offset);
        if (value_kind == ValueKind::turns)
            return mul_add(min(max(in.typed[channel], -0x1p24F), 0x1p24F), scale.density, scale.offset);
        if (value_kind == ValueKind::entry) return scale.position_of_entry(entry_of(in.typed[channel]));
        // A value stops short of 1, where the gradient begins again.
        const float held = min(max(value(*this, in), 0.0F), 1 - 1.0F / gradient_entries);
        return mul_add(held, has_own_gradient ? scale.density : 1, scale.offset);
    }

    [[nodiscard]] HADAL_HD Paint gradient_at(float turns) const {
        const float entry = (turns - floorf(turns)) * gradient_entries;
        const auto below = static_cast<uint32_t>(entry);
        const float share = entry - static_cast<float>(below);
        const GradientEntry a = gradient[below % gradient_entries];
        const GradientEntry b = gradient[(below + 1) % gradient_entries];
        return {mix({a.red, a.green, a.blue}, {b.red, b.green, b.blue}, share),
                mul_add(b.opacity - a.opacity, share, a.opacity)};
    }

private:
    struct Lighting {
        float gain;
        float glint;
    };

    HADAL_HD static float smooth_step(float a) {
        const float held = saturate(a);
        return held * held * (3 - 2 * held);
    }

    [[nodiscard]] HADAL_HD int entry_of(float number) const {
        return scale.bands.unshifted_entry(static_cast<int64_t>(min(max(number, 0.0F), 0x1p62F)));
    }

    [[nodiscard]] HADAL_HD float typed_value(ValueKind kind, float number) const {
        if (kind == ValueKind::entry) return static_cast<float>(entry_of(number)) / band_entries;
        return kind == ValueKind::turns ? number - floorf(number) : saturate(number);
    }

    // 1 on the trap, and 1/9 at its reach.
    HADAL_HD static float trap_glow(const LayerInput& in) { return 1 / (1 + 8 * in.trap_distance()); }

    // The root's argument goes once round the gradient, so roots of unity lie evenly apart in it. Its modulus moves on
    // too, which parts roots on one ray: by its logarithm for small ones, and evenly for a row such as the sine's. The
    // root 1 lies past the middle, where most gradients are at their brightest.
    static constexpr float near_zero = 0.003F;
    HADAL_HD static float root_turns(Complex<float> root) {
        const float modulus = sqrtf(norm(root));
        const float along = 0.66F + 0.07F * (modulus - 1) + 0.16F * quick_log2(modulus + near_zero);
        return mul_add(atan2f(root.y, root.x), 0.15915494F, along);
    }

    [[nodiscard]] HADAL_HD static InsideLight inside_light(const LayerInput& in) {
        return in.is_julia ? julia_light(in.interior, edge_value(in.slope.steepest, in.picture_height))
                           : component_light(in.interior.pull);
    }

    [[nodiscard]] HADAL_HD Paint own_paint(const LayerInput& in) const {
        const Paint found = gradient_at(position(in));
        return colouring == Colouring::roots ? basin(found, in) : found;
    }

    [[nodiscard]] HADAL_HD Paint usual_paint(const LayerInput& in) const {
        if (colouring == Colouring::stripes) return grey_light({max(1 + contrast * in.stripe(), 0.05F), 0});
        if (colouring == Colouring::relief) return grey_light(lighting(in));
        if (colouring == Colouring::filaments) return {ink, smooth_step(nearness(in))};
        if (colouring == Colouring::period) return in.period == 1 ? Paint{} : Paint{period_color(in.period), 1};
        Paint found = own_paint(in);
        if (colouring == Colouring::settling) found.opacity *= inside_light(in).gain;
        if (colouring == Colouring::trap) found.opacity *= saturate((trap_glow(in) - 1.0F / 9) * 3);
        return found;
    }

    // A gain of 1 changes nothing: it is white to multiply by, and middle grey to the other modes.
    [[nodiscard]] HADAL_HD Paint grey_light(Lighting lighting) const {
        const float grey = blend == Blend::multiply ? lighting.gain : lighting.gain / 2;
        return {{grey, grey, grey}, 1, lighting.glint};
    }

    // The root 0 has no argument, and is pale. The colour is continuous in the root, for fixed points that move with c.
    // Dark and light parts of the gradient are brought closer, which leaves the brightness to show the place t.
    [[nodiscard]] HADAL_HD Paint basin(const Paint& found, const LayerInput& in) const {
        const LinearRgb own = lit(found.color, 1, 0.001F);
        const float brightest = greatest_channel(own);
        const LinearRgb color = mix({0.55F, 0.53F, 0.5F}, lit(own, 0.9F / sqrtf(brightest * sqrtf(brightest))),
                                    norm(in.root.z) / (norm(in.root.z) + near_zero * near_zero));
        const float deep = scale.place(in.sample) * scale.density;
        return {lit(color, 0.01F + 1 / ((1 + 3 * deep * deep) * (1 + 3 * deep * deep))), found.opacity};
    }

    // The width over the distance to the set, which near it is 1 / (ln d |gradient|).
    [[nodiscard]] HADAL_HD float nearness(const LayerInput& in) const {
        return in.slope.steepest * in.ln_degree * (width * max(in.picture_height / 1080, 0.6F));
    }

    // The ground rises as the counts' logarithm does over the picture's height, so the relief is the same at any size.
    // Level ground keeps its colour.
    [[nodiscard]] HADAL_HD Lighting lighting(const LayerInput& in) const {
        constexpr float half_steep = 10;
        constexpr float ambient = 0.16F;
        const Complex<float> rise =
            in.slope.gradient * (in.picture_height * scale.inverse_span / (1 + scale.spans(in.sample)));
        const Complex<float> tilt = rise * (-2 * depth / (sqrtf(norm(rise)) + half_steep));
        const float unit = 1 / sqrtf(1 + norm(tilt));
        const float sideways = mul_add(tilt.x, light.x, tilt.y * light.y);
        const float diffuse = max((sideways + light_height) * unit, 0.0F);
        const auto shine = [&](float toward) {  // the normal's part along the sum of light and eye
            float power = max(toward, 0.0F) / sqrtf(2 + 2 * light_height);
            for (int i = 0; i < 5; ++i) power *= power;
            return power;
        };
        const float glint = gloss * max(shine((sideways + light_height + 1) * unit) - shine(light_height + 1), 0.0F);
        const float gain = (ambient + diffuse) / (ambient + light_height) + glint;
        return {mul_add(gain - 1, in.relief_share, 1.0F), glint * in.relief_share};
    }
};

}  // namespace hadal
