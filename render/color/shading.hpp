// What colours one sample. Colours are in linear light until they are encoded.
#pragma once

#include "render/color/layer_shading.hpp"
#include "render/color/pixel.hpp"

namespace hadal {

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
    const LayerShading* layers = nullptr;  // the visible ones from the bottom, in the back end's memory
    int layer_count = 0;
    Encoding encoding;
    uint64_t inside_from = ~uint64_t{0};  // the first count that is drawn as inside
    LinearRgb inside;
    bool reads_slopes = false;
    bool reads_roots = false;

    bool operator==(const Shading&) const = default;

    [[nodiscard]] HADAL_HD bool needs_slope(const FieldView& field, Sample sample) const {
        return has_count(sample.status) ? reads_slopes : field.channels.interior != nullptr;
    }

    // `sample` is the one at that place, and is not pending.
    [[nodiscard]] HADAL_HD LinearRgb color(const FieldView& field, int column, int row, Sample sample) const {
        const bool sloped = needs_slope(field, sample);
        return color(field, field.index(column, row), sample, sloped ? slope_in(field, column, row, sample) : Slope{});
    }

    // `slope` counts only if the sample needs it.
    [[nodiscard]] HADAL_HD LinearRgb color(const FieldView& field, size_t index, Sample sample, Slope slope) const {
        const LayerInput in = input(field, index, sample, slope);
        Composite composite(inside, !in.outside);
        for (int i = 0; i < layer_count; ++i) {
            const LayerShading& layer = layers[i];
            if (LayerShading::has_value(layer, in)) composite.lay(layer.paint(in), layer.blend);
        }
        return composite.color();
    }

    [[nodiscard]] HADAL_HD LayerInput input(const FieldView& field, size_t index, Sample sample, Slope slope) const {
        const Channels& channels = field.channels;
        LayerInput in;
        in.sample = sample;
        in.outside = has_count(sample.status) && sample.count < inside_from;
        in.slope = slope;
        in.picture_height = field.picture_height;
        in.ln_degree = field.ln_degree;
        in.is_julia = field.is_julia;
        if (channels.typed != nullptr) in.typed = channels.typed + index * channels.typed_count;
        if (in.outside) {
            in.relief_share = relief_share(field, sample);
            if (channels.orbit_stats != nullptr) in.stats = channels.orbit_stats[index];
            if (reads_roots && channels.root != nullptr && may_have_root(sample)) in.root = channels.root[index];
        } else if (!has_count(sample.status)) {
            if (sample.status == SampleStatus::inside && channels.period != nullptr) in.period = channels.period[index];
            in.has_interior = channels.interior != nullptr;
            if (in.has_interior) in.interior = channels.interior[index];
        }
        return in;
    }
};

// Colours each sample of a Field once. A pending one comes out clear, with an alpha of zero.
struct ShadeKernel {
    FieldView field;
    Shading shading;
    Pixel* pixels = nullptr;

    HADAL_HD void operator()(int column, int row) const {
        const Sample sample = field.channels.samples().load(field.index(column, row));
        if (sample.status == SampleStatus::pending) {
            pixels[field.index(column, row)] = {};
        } else {
            put(column, row, shading.color(field, column, row, sample));
        }
    }

    [[nodiscard]] HADAL_HD static bool takes(size_t /*index*/) { return true; }

    HADAL_HD void put(int column, int row, LinearRgb color) const {
        pixels[field.index(column, row)] = shading.encoding.pixel(color, column, field.first_row + row);
    }
};

}  // namespace hadal
