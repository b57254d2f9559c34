// What colours one sample. Colours are in linear light until they are encoded.
#pragma once

#include "render/color/bands.hpp"
#include "render/color/field_view.hpp"
#include "render/color/linear_rgb.hpp"
#include "render/color/pixel.hpp"
#include "render/math/plane.hpp"
#include "render/scene/look.hpp"

namespace hadal {

constexpr int gradient_entries = 2048;
constexpr int encoding_entries = 256;

// From 0 to under 1, and spread evenly over any few neighbouring cells.
HADAL_HD float lattice_noise(int column, int row) {
    const uint32_t lattice = static_cast<uint32_t>(column) * 0xc13fa9a9U + static_cast<uint32_t>(row) * 0x91e10da5U;
    return static_cast<float>(lattice >> 8U) * 0x1p-24F;
}

// Linear light to dithered sRGB.
struct Encoding {
    // sRGB, 0 to 255, at evenly spaced square roots of the light; one more than encoding_entries, and a spare.
    const float* table = nullptr;

    [[nodiscard]] HADAL_HD float level(float light) const {
        const float entry = sqrtf(saturate(light)) * encoding_entries;
        const auto below = static_cast<int>(entry);
        return mul_add(table[below + 1] - table[below], entry - static_cast<float>(below), table[below]);
    }

    // The noise is a little under one level wide, so a colour that 8 bits can hold comes out flat.
    [[nodiscard]] HADAL_HD Pixel pixel(LinearRgb color, int column, int row) const {
        const float noise = mul_add(lattice_noise(column, row), 0.94F, 0.03F);
        const auto byte = [&](float light) { return static_cast<uint8_t>(level(light) + noise); };
        return {byte(color.red), byte(color.green), byte(color.blue), 255};
    }

    bool operator==(const Encoding&) const = default;
};

// A Look as the kernels read it.
struct Shading {
    const LinearRgb* gradient = nullptr;  // gradient_entries of them, in the back end's memory
    Encoding encoding;
    Curve curve = Curve::logarithmic;
    int64_t start = 0;  // the range's start, split so that huge counts keep their fractions
    float start_fraction = 0;
    float inverse_span = 1;  // of the range; for the linear and root curves, of all its octaves
    float inverse_octaves = 1;
    float marks[histogram_parts + 1]{};  // NOLINT(*-avoid-c-arrays): with 0 and 1 at the ends
    float density = 1;
    float offset = 0;
    BandScale bands;
    int band_stride = 1;                  // entries from one band to the next
    int band_turn = 0;                    // the offset, in entries
    uint64_t inside_from = ~uint64_t{0};  // the first count that is drawn as inside
    float roots = 0;
    LinearRgb inside;
    bool by_period = false;
    float stripes = 0;
    float trap = 0;
    float filaments = 0;
    float filament_width = 1;
    LinearRgb ink;
    float relief = 0;
    float gloss = 0;
    Complex<float> light;  // the unit vector towards it: x and y here, then its height
    float light_height = 1;

    bool operator==(const Shading&) const = default;

    [[nodiscard]] HADAL_HD bool reads_neighbours() const { return filaments > 0 || relief > 0; }

    // `sample` is the one at that place, and is not pending.
    [[nodiscard]] HADAL_HD LinearRgb color(const FieldView& field, int column, int row, Sample sample) const {
        const bool sloped = reads_neighbours() && has_count(sample.status);
        return color(field, field.index(column, row), sample, sloped ? slope_in(field, column, row, sample) : Slope{});
    }

    // `slope` counts only if the sample escaped and the Look reads its neighbours.
    [[nodiscard]] HADAL_HD LinearRgb color(const FieldView& field, size_t index, Sample sample, Slope slope) const {
        const Channels& channels = field.channels;
        if (!has_count(sample.status) || sample.count >= inside_from) {
            const bool has_period = by_period && sample.status == SampleStatus::inside && channels.period != nullptr;
            const uint32_t period = has_period ? channels.period[index] : 0;
            if (period <= 1) return inside;
            // Further periods lie a golden section apart in the gradient.
            return mix(inside, gradient_at(static_cast<float>((period * 0x9e3779b9U) >> 8U) / (1U << 24U) + offset),
                       0.3F);
        }

        // Counts below the start, which a lagging range leaves, mirror those above it and do not flash the far end.
        const auto whole = static_cast<float>(static_cast<int64_t>(sample.count) - start);
        const float x = abs(whole + (sample.fraction - start_fraction)) * inverse_span;
        const OrbitStats stats = channels.orbit_stats != nullptr ? channels.orbit_stats[index] : OrbitStats{};
        const float stripe = stripes * (static_cast<float>(stats.stripes) / 32767 - 1);
        LinearRgb result =
            gradient_at(curve == Curve::bands ? mul_add(stripe, 0.3F, band_position(sample.count))
                                              : mul_add(place(x), density, mul_add(stripe, 0.3F, offset)));
        if (roots > 0 && channels.root != nullptr && may_have_root(sample)) {
            if (const Root root = channels.root[index]; root.exists())
                result = mix(result, basin_color(root.z, place(x)), roots);
        }
        if (stripes > 0) result = lit(result, max(1 + stripe, 0.05F));
        if (trap > 0) {
            const float near = 1 / (1 + 8 * static_cast<float>(stats.trap) / 65535);
            const LinearRgb glow = gradient_at(mul_add(place(x), density * 0.25F, mul_add(near, 0.5F, offset)));
            result = mix(result, glow, trap * saturate((near - 1.0F / 9) * 3));
        }
        if (relief > 0) {
            const LinearRgb raised =
                in_relief(result, slope.gradient * (field.picture_height * inverse_span / (1 + x)));
            const float share = relief_share(field, sample);
            result = share < 1 ? mix(result, raised, share) : raised;
        }
        if (filaments > 0) {
            // Near the set, the distance to it is 1 / (ln d |gradient|).
            const float width = filament_width * max(field.picture_height / 1080, 0.6F);
            const float nearness = saturate(slope.steepest * field.ln_degree * width);
            result = mix(result, ink, filaments * nearness * nearness * (3 - 2 * nearness));
        }
        return result;
    }

    // The palette cycles through the entries 1 to 255, as the counts do.
    [[nodiscard]] HADAL_HD float band_position(uint64_t count) const {
        const int entry = ((bands.entry(count) - 1) * band_stride + band_turn) % (band_entries - 1) + 1;
        return static_cast<float>(entry) / band_entries;
    }

    // The root's argument goes once round the gradient, so roots of unity lie evenly apart in it. Its modulus moves on
    // too, which parts roots on one ray: by its logarithm for small ones, and evenly for a row such as the sine's. The
    // root 0 has no argument, and is pale. The colour is continuous in the root, for fixed points that move with c.
    // Dark and light parts of the gradient are brought closer, which leaves the brightness to show the place t.
    [[nodiscard]] HADAL_HD LinearRgb basin_color(Complex<float> root, float t) const {
        constexpr float near_zero = 0.003F;
        const float modulus = sqrtf(norm(root));
        // The root 1 lies past the middle, where most gradients are at their brightest.
        const float along = 0.66F + 0.07F * (modulus - 1) + 0.16F * quick_log2(modulus + near_zero);
        const LinearRgb own = lit(gradient_at(mul_add(atan2f(root.y, root.x), 0.15915494F, along + offset)), 1, 0.001F);
        const float brightest = max(own.red, max(own.green, own.blue));
        const LinearRgb color = mix({0.55F, 0.53F, 0.5F}, lit(own, 0.9F / sqrtf(brightest * sqrtf(brightest))),
                                    norm(root) / (norm(root) + near_zero * near_zero));
        const float depth = t * density;
        return lit(color, 0.01F + 1 / ((1 + 3 * depth * depth) * (1 + 3 * depth * depth)));
    }

    [[nodiscard]] HADAL_HD float place(float x) const {
        if (curve == Curve::linear) return x;
        if (curve == Curve::root) return sqrtf(x);
        const float t = quick_log2(1 + x) * inverse_octaves;
        if (curve != Curve::histogram || t >= 1) return t;
        int part = 0;
        for (int half = histogram_parts / 2; half != 0; half /= 2) part += t >= marks[part + half] ? half : 0;
        const float within = (t - marks[part]) / max(marks[part + 1] - marks[part], 1e-6F);
        return (static_cast<float>(part) + within) / histogram_parts;
    }

    [[nodiscard]] HADAL_HD LinearRgb gradient_at(float turns) const {
        const float entry = (turns - floorf(turns)) * gradient_entries;
        const auto below = static_cast<uint32_t>(entry);
        return mix(gradient[below % gradient_entries], gradient[(below + 1) % gradient_entries],
                   entry - static_cast<float>(below));
    }

    // `rise` is that of the counts' logarithm over the picture's height, so the relief is the same at any size. Level
    // ground keeps its colour.
    [[nodiscard]] HADAL_HD LinearRgb in_relief(LinearRgb color, Complex<float> rise) const {
        constexpr float half_steep = 10;
        constexpr float ambient = 0.16F;
        const Complex<float> tilt = rise * (-2 * relief / (sqrtf(norm(rise)) + half_steep));
        const float unit = 1 / sqrtf(1 + norm(tilt));
        const float sideways = mul_add(tilt.x, light.x, tilt.y * light.y);
        const float diffuse = max((sideways + light_height) * unit, 0.0F);
        const auto shine = [&](float toward) {  // the normal's part along the sum of light and eye
            float power = max(toward, 0.0F) / sqrtf(2 + 2 * light_height);
            for (int i = 0; i < 5; ++i) power *= power;
            return power;
        };
        const float highlight = max(shine((sideways + light_height + 1) * unit) - shine(light_height + 1), 0.0F);
        const float brightness = (color.red + color.green + color.blue) / 3;
        return lit(color, (ambient + diffuse) / (ambient + light_height) + gloss * highlight,
                   gloss * highlight * brightness);
    }
};

// Colours each sample of a Field once. A pending one comes out clear, with an alpha of zero.
struct ShadeKernel {
    FieldView field;
    Shading shading;
    Pixel* pixels = nullptr;

    HADAL_HD void operator()(int column, int row) const {
        const Sample sample = field.channels.samples().load(field.index(column, row));
        pixels[field.index(column, row)] =
            sample.status == SampleStatus::pending
                ? Pixel{}
                : shading.encoding.pixel(shading.color(field, column, row, sample), column, field.first_row + row);
    }
};

}  // namespace hadal
