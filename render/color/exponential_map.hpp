// An exponential map: the plane round a pole, with the angle across and the logarithm of the radius down. It holds each
// scale once, as raw samples. A frame of a film shades the rows that it shows, and then reprojects those colours.
//
// The samples are fixed points of the plane, so what noise they leave moves with the picture and does not flicker.
// Towards the pole a pixel covers ever more of them, so the colours come in levels of ever larger texels.
#pragma once

#include "render/color/shading.hpp"

namespace hadal {

constexpr int most_map_levels = 7;
// A frame reads the map no nearer to its pole than this many pixels.
constexpr float innermost_radius = 0.17F;

// Ten bits for the square root of each channel's light.
struct Texel {
    uint32_t bits = 0;

    HADAL_HD static Texel of(LinearRgb color) {
        return {part_of(color.red) | part_of(color.green) << 10U | part_of(color.blue) << 20U};
    }
    [[nodiscard]] HADAL_HD LinearRgb color() const { return {light(0), light(10), light(20)}; }

    HADAL_HD static uint32_t part_of(float light) { return rounded(sqrtf(saturate(light)) * 1023); }
    [[nodiscard]] HADAL_HD float light(unsigned shift) const {
        const auto root = static_cast<int>((bits >> shift) & 1023U);
        return static_cast<float>(root * root) * (1.0F / (1023 * 1023));
    }
};

// Consecutive rows of the map, in a circular buffer.
struct MapRows {
    FieldView buffer;  // with the frame's picture_height
    int start = 0;     // where row 0 lies in the buffer
    int count = 0;

    // Columns wrap round, at most once. A row past either end is the nearest one there is.
    [[nodiscard]] HADAL_HD size_t index(int column, int row) const {
        const auto [width, height] = buffer.size;
        const int line = start + min(max(row, 0), count - 1);
        return buffer.index(column + (column < 0 ? width : 0) - (column >= width ? width : 0),
                            line - (line >= height ? height : 0));
    }
};

// Where the four points lie that are one pixel of the frame away from a sample, in rows and columns of the map.
struct Stencil {
    float radius = 0;   // the sample's own, in pixels. Under 1, the inward point lies across the pole.
    float outward = 0;  // rows up
    float inward = 0;   // rows down
    float around = 0;   // columns either way, to the two points on the tangent,
    int beside = 0;     // which lie this many rows up
};

// Colours the texels of one level that a frame shows.
struct ShadeMapKernel {
    MapRows map;
    Shading shading;
    uint64_t limit = 0;                 // the frame's, which may be lower than the map's
    int side = 1;                       // of a texel, in samples. One that has more than four is the mean of four.
    int first_row = 0;                  // in `map`, of the first texels
    const Stencil* stencils = nullptr;  // one for each row of texels
    const Complex<float>* directions = nullptr;  // one for each column of the map
    Matrix<float> to_frame;                      // takes an offset in the map's plane to one in the frame, y upwards
    Matrix<float> gradient_to_frame;             // the transpose of its inverse
    Complex<float> pole;                         // from the frame's middle, y upwards
    Size frame;
    Texel* texels = nullptr;
    int width = 0;  // in texels

    HADAL_HD void operator()(int column, int row) const {
        const Stencil stencil = stencils[row];
        const int left = column * side + side / 4;
        const int top = first_row + row * side + side / 4;
        if (!is_shown(directions[left], stencil.radius)) return;
        const int parts = side == 1 ? 1 : 4;
        LinearRgb mean;
        for (int part = 0; part < parts; ++part) {
            const LinearRgb color = color_of(left + part % 2 * (side / 2), top + part / 2 * (side / 2), stencil);
            mean = mix(mean, clipped(color), 1 / static_cast<float>(part + 1));
        }
        texels[static_cast<size_t>(row) * width + column] = Texel::of(mean);
    }

    // With a margin of a pixel and three texels, which is more than a pixel at the frame's edge reads.
    [[nodiscard]] HADAL_HD bool is_shown(Complex<float> direction, float radius) const {
        const Complex<float> at = pole + to_frame * (direction * radius);
        const float margin = 1 + radius * 19 / static_cast<float>(width);
        return 2 * (abs(at.x) - margin) < static_cast<float>(frame.width) &&
               2 * (abs(at.y) - margin) < static_cast<float>(frame.height);
    }

    [[nodiscard]] HADAL_HD Sample sample_at(size_t index) const {
        Sample sample = map.buffer.channels.samples().load(index);
        if (sample.count > limit) sample.status = SampleStatus::limit_reached;
        return sample;
    }

    [[nodiscard]] HADAL_HD LinearRgb color_of(int column, int row, const Stencil& stencil) const {
        const size_t index = map.index(column, row);
        const Sample sample = sample_at(index);
        const bool sloped = shading.needs_slope(map.buffer, sample);
        return shading.color(map.buffer, index, sample, sloped ? slope_at(column, row, sample, stencil) : Slope{});
    }

    // A whole number of samples in place of a stencil's distance, and what scales a step over it to that distance.
    struct Stride {
        int samples = 0;
        float scale = 1;

        HADAL_HD Stride(float distance, float dither)
            : samples(max(static_cast<int>(distance + dither), 1)), scale(distance / static_cast<float>(samples)) {}
    };

    [[nodiscard]] HADAL_HD Slope slope_at(int column, int row, Sample sample, const Stencil& stencil) const {
        if (!has_count(sample.status)) {
            const auto index_of = [&](int across, int down) { return map.index(column + across, row + down); };
            const float samples = map.buffer.is_julia ? 1 : static_cast<float>(map.buffer.size.width) * 0.15915494F;
            return {{}, inside_slope(map.buffer, index_of).steepest * samples / stencil.radius};
        }
        const auto to_neighbours = [&]() __attribute__((always_inline)) {
            return slope_over_pixel(column, row, sample, stencil);
        };
        const Aligned<float>* gradients = map.buffer.channels.gradient;
        if (gradients == nullptr) return to_neighbours();
        return true_slope(gradient_to_frame * gradients[map.index(column, row)].z * (1 / stencil.radius),
                          to_neighbours);
    }

    // The slope over one pixel, as a still of the frame's size has it. Blending two neighbours would spread each cliff
    // over both, so a sample takes one of them, by a dither of its own, and is right on average.
    [[nodiscard]] HADAL_HD Slope slope_over_pixel(int column, int row, Sample sample, const Stencil& stencil) const {
        const int line = map.start + row - (map.start + row >= map.buffer.size.height ? map.buffer.size.height : 0);
        const float dither = lattice_noise(column, line);
        const Stride out(stencil.outward, dither);
        const Stride in(abs(stencil.inward), dither);
        const Stride round(stencil.around, dither);
        const int in_column = column + (stencil.radius < 1 ? map.buffer.size.width / 2 : 0);
        const int in_row = row + (stencil.inward < 0 ? -in.samples : in.samples);
        const float outer = step_to(column, row - out.samples, sample) * out.scale;
        const float inner = step_to(in_column, in_row, sample) * (stencil.radius < 1 ? 1 : in.scale);
        const float ahead = step_to(column + round.samples, row - stencil.beside, sample) * round.scale;
        const float behind = step_to(column - round.samples, row - stencil.beside, sample) * round.scale;
        const Complex<float> most{max(abs(outer), abs(inner)), max(abs(ahead), abs(behind))};
        const Complex<float> gradient = directions[column] * Complex<float>{outer - inner, ahead - behind} * 0.5F;
        return {gradient_to_frame * gradient, sqrtf(norm(most))};
    }

    [[nodiscard]] HADAL_HD float step_to(int column, int row, Sample from) const {
        return count_step(from, sample_at(map.index(column, row)));
    }
};

// The colours of the rows that one level serves in a frame.
struct MapLevel {
    const Texel* texels = nullptr;
    Size size;
    float octave_rows = 0;
    float unit_row = 0;  // where a radius of one pixel lies, with the first row's middle at 0

    // `place` is in turns, from 1/4 to 7/4, and in octaves of the radius in pixels.
    [[nodiscard]] HADAL_HD LinearRgb blended(Complex<float> place) const {
        const float x = mul_add(place.x, static_cast<float>(size.width), -0.5F);
        const float y = min(max(unit_row - place.y * octave_rows, 0.0F), static_cast<float>(size.height - 1));
        const auto whole = static_cast<int>(x);
        const int left = whole - (whole >= size.width ? size.width : 0);
        const int right = left + 1 == size.width ? 0 : left + 1;
        const int top = min(static_cast<int>(y), size.height - 2);
        const Texel* upper = texels + static_cast<size_t>(top) * size.width;
        const Texel* lower = upper + size.width;
        const float across = x - static_cast<float>(whole);
        return mix(mix(upper[left].color(), upper[right].color(), across),
                   mix(lower[left].color(), lower[right].color(), across), y - static_cast<float>(top));
    }
};

// Draws a frame from the map's colours. A pixel is the mean of 2x2 taps, each from the level whose texels are a quarter
// to a half of a pixel wide there, so it covers them about evenly.
struct ReprojectKernel {
    static constexpr float inverse_turn = 0.15915494F;

    MapLevel levels[most_map_levels]{};  // NOLINT(*-avoid-c-arrays): std::array is not for device code
    int level_count = 1;
    float level_octaves = 0;  // level k > 0 serves the radii from 2^(level_octaves - k) pixels inwards
    float spacing = 0;        // of the finest samples, as a share of their radius
    float near = 0;           // within this radius a pixel spans a wide angle or many texels, and has 4x4 taps
    // Pixel (column, row) lies at axes * ((column, row) - pole) from the pole, in pixels, with the map's axes.
    Complex<float> pole;
    Matrix<float> axes;
    Encoding encoding;
    Pixel* pixels = nullptr;
    int width = 0;

    HADAL_HD void operator()(int column, int row) const {
        const Complex<float> at = axes * (Complex<float>{static_cast<float>(column), static_cast<float>(row)} - pole);
        const LinearRgb color = norm(at) < near * near ? near_pole(at) : far_from_pole(at);
        pixels[static_cast<size_t>(row) * width + column] = encoding.pixel(color, column, row);
    }

    // From a pixel's middle to one of its `side` x `side` taps.
    [[nodiscard]] HADAL_HD Complex<float> tap_offset(int tap, int side) const {
        const int down = tap / side;
        return axes *
               Complex<float>{static_cast<float>(2 * (tap % side) + 1 - side),
                              static_cast<float>(2 * down + 1 - side)} *
               (0.5F / static_cast<float>(side));
    }

    [[nodiscard]] HADAL_HD LinearRgb near_pole(Complex<float> at) const {
        LinearRgb mean;
        for (int tap = 0; tap < 16; ++tap)
            mean = mix(mean, color_at(place_of(at + tap_offset(tap, 4))), 1 / static_cast<float>(tap + 1));
        return mean;
    }

    // A place is a complex logarithm, and log(z + d) is close to log z + d / z.
    [[nodiscard]] HADAL_HD LinearRgb far_from_pole(Complex<float> at) const {
        constexpr float inverse_ln2 = 1.442695F;
        const Complex<float> middle = place_of(at);
        // Where the samples are sparse the taps move apart, as far as the pixel's corners. A mean of too few samples
        // is grainy, and darker in sRGB than that of many.
        const float spread = min(max(2.2F * spacing * sqrtf(norm(at)), 1.0F), 2.0F);
        const Complex<float> inverse = Complex<float>{at.x, -at.y} * (spread / norm(at));
        LinearRgb mean;
        for (int tap = 0; tap < 4; ++tap) {
            const Complex<float> change = tap_offset(tap, 2) * inverse;
            const LinearRgb color = color_at(middle + Complex<float>{change.y * inverse_turn, change.x * inverse_ln2});
            mean = mix(mean, color, 1 / static_cast<float>(tap + 1));
        }
        return mean;
    }

    HADAL_HD static Complex<float> place_of(Complex<float> at) {
        return {mul_add(atan2f(at.y, at.x), inverse_turn, 1.0F),
                quick_log2(max(norm(at), innermost_radius * innermost_radius)) / 2};
    }

    [[nodiscard]] HADAL_HD LinearRgb color_at(Complex<float> place) const {
        return levels[min(max(static_cast<int>(level_octaves - place.y), 0), level_count - 1)].blended(place);
    }
};

}  // namespace hadal
