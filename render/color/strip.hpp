// An exponential map: the plane round a point, with the angle across and the logarithm of the radius down. It holds
// each scale once, and any frame of a dive is a reprojection of some of its rows.
#pragma once

#include "render/color/shading.hpp"

namespace hadal {

// Ten bits for the square root of each channel's light.
struct Texel {
    uint32_t bits = 0;

    HADAL_HD static Texel of(Shade color) {
        const auto part = [](float light) { return rounded(sqrtf(saturated(light)) * 1023); };
        return {part(color.red) | part(color.green) << 10U | part(color.blue) << 20U};
    }
    [[nodiscard]] HADAL_HD Shade color() const {
        const auto part = [&](unsigned shift) {
            const uint32_t root = (bits >> shift) & 1023U;
            return static_cast<float>(root * root) * (1.0F / (1023 * 1023));
        };
        return {part(0), part(10), part(20)};
    }
};

// Colours one ring: an octave of the strip, whose Field has a spare row above and below.
struct RingKernel {
    FieldView field;
    const Shading* shadings = nullptr;  // one for each row
    Texel* texels = nullptr;

    HADAL_HD void operator()(int column, int row) const {
        const Sample sample = field.samples.load(field.index(column, row + 1));
        texels[field.index(column, row)] = Texel::of(shadings[row].color(field, column, row + 1, sample));
    }
};

// Averages four texels into one.
struct HalveKernel {
    const Texel* fine = nullptr;
    Texel* coarse = nullptr;
    int width = 0;  // of the coarse ones

    HADAL_HD void operator()(int column, int row) const {
        const Texel* top = fine + static_cast<size_t>(4) * width * row + 2 * column;
        const Texel* bottom = top + 2 * width;
        const Shade upper = mixed(top[0].color(), top[1].color(), 0.5F);
        coarse[static_cast<size_t>(row) * width + column] =
            Texel::of(mixed(upper, mixed(bottom[0].color(), bottom[1].color(), 0.5F), 0.5F));
    }
};

constexpr int most_strip_levels = 7;
// A frame reads the strip no nearer to its pole than this many pixels.
constexpr float innermost_radius = 0.17F;

// Draws a frame from the strip. Towards the pole a pixel covers ever more texels, so it reads a coarser level there.
struct ReprojectKernel {
    static constexpr float inverse_turn = 0.15915494F;

    // Each level is half the size of the one before, and keeps its rings in a circular buffer.
    const Texel* levels[most_strip_levels]{};  // NOLINT(*-avoid-c-arrays): std::array is not for device code
    int level_count = 1;
    Size ring;      // at level 0
    int rings = 1;  // in the buffer
    // Pixel (column, row) lies at axes * ((column, row) - pole) from the pole, in pixels, with the strip's axes.
    Complex<float> pole;
    Matrix<float> axes;
    float unit_depth = 0;  // in rings from the buffer's start: where a radius of one pixel lies, or that plus a lap
    Encoding encoding;
    Pixel* pixels = nullptr;
    int width = 0;

    HADAL_HD void operator()(int column, int row) const {
        const Complex<float> offset = Complex<float>{static_cast<float>(column), static_cast<float>(row)} - pole;
        // Close to the pole a pixel spans more than the coarsest texel, or a wide angle, so it is read in parts.
        const float near = static_cast<float>(ring.width >> (level_count - 1)) * inverse_turn;
        const int parts = norm(offset) < greater(near * near, 16.0F) ? 4 : 1;
        const float side = 1 / static_cast<float>(parts);
        Shade color;
        for (int part = 0; part < parts * parts; ++part) {
            const int down = part / parts;
            const Complex<float> within{(static_cast<float>(part % parts) + 0.5F) * side - 0.5F,
                                        (static_cast<float>(down) + 0.5F) * side - 0.5F};
            color = mixed(color, averaged(axes * (offset + within), side), 1 / static_cast<float>(part + 1));
        }
        pixels[static_cast<size_t>(row) * width + column] = encoding.pixel(color, column, row);
    }

    // The strip's colour over a square with this side, in pixels.
    [[nodiscard]] HADAL_HD Shade averaged(Complex<float> at, float side) const {
        const float octaves = quick_log2(greater(norm(at), innermost_radius * innermost_radius)) / 2;
        const Complex<float> place{atan2f(at.y, at.x) * inverse_turn + 1, unit_depth - octaves};
        // Blending texels and levels widens the filter, so the level is taken a little finer than the square.
        const float footprint = quick_log2(static_cast<float>(ring.width) * inverse_turn * side) - octaves - 0.9F;
        const float level = lesser(greater(footprint, 0.0F), static_cast<float>(level_count - 1));
        const auto finer = static_cast<int>(level);
        return mixed(blended(finer, place), blended(lesser(finer + 1, level_count - 1), place),
                     level - static_cast<float>(finer));
    }

    // `place` is in turns and in rings, and positive.
    [[nodiscard]] HADAL_HD Shade blended(int level, Complex<float> place) const {
        const auto columns = static_cast<uint32_t>(ring.width >> level);
        const auto ring_rows = static_cast<uint32_t>(ring.height >> level);
        const uint32_t rows = ring_rows * static_cast<uint32_t>(rings);
        const float x = place.x * static_cast<float>(columns) - 0.5F;
        const float y = place.y * static_cast<float>(ring_rows) - 0.5F;
        const auto left = static_cast<uint32_t>(x);
        const auto top = static_cast<uint32_t>(y);
        const auto line = [&](uint32_t line_row) {
            const Texel* texels = levels[level] + static_cast<size_t>(line_row % rows) * columns;
            return mixed(texels[left % columns].color(), texels[(left + 1) % columns].color(),
                         x - static_cast<float>(left));
        };
        return mixed(line(top), line(top + 1), y - static_cast<float>(top));
    }
};

}  // namespace hadal
