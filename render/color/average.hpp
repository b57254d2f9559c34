// Anti-aliasing: what averages jittered samples as colours, and what decides which pixels get more.
#pragma once

#include "render/color/shading.hpp"

namespace hadal {

// A mean in linear light, 21 bits a channel.
struct Mean {
    uint64_t bits = 0;

    static constexpr uint32_t full = (1U << 21U) - 1;

    HADAL_HD static Mean of(LinearRgb color) {
        const auto part = [](float light) { return uint64_t{rounded(saturate(light) * full)}; };
        return {part(color.red) | part(color.green) << 21U | part(color.blue) << 42U};
    }
    [[nodiscard]] HADAL_HD LinearRgb color() const {
        const auto part = [&](unsigned shift) {
            return static_cast<float>(static_cast<uint32_t>(bits >> shift) & full) * (1.0F / full);
        };
        return {part(0), part(21), part(42)};
    }
};

// How much a pixel differs from its neighbours. A high one gets all further samples, a medium one a quarter of them,
// and a low one none.
enum Contrast : uint8_t { low_contrast, medium_contrast, high_contrast };

// Adds the samples of a Field to the means of the pixels that want them.
struct AverageKernel {
    FieldView field;
    Shading shading;
    Mean* means = nullptr;
    const uint8_t* mask = nullptr;  // null for the first Field, which has a sample for every pixel
    uint8_t least = low_contrast;
    float medium_share = 1;  // of the new sample, in the mean of a pixel of that contrast
    float high_share = 1;

    HADAL_HD void operator()(int column, int row) const {
        const size_t index = field.index(column, row);
        if (takes(index)) put(column, row, shading.color(field, column, row, field.channels.samples().load(index)));
    }

    [[nodiscard]] HADAL_HD bool takes(size_t index) const { return mask == nullptr || (mask[index] & 15U) >= least; }

    HADAL_HD void put(int column, int row, LinearRgb color) const {
        const size_t index = field.index(column, row);
        if (mask == nullptr) {
            means[index] = Mean::of(color);
        } else {
            const float share = (mask[index] & 15U) == high_contrast ? high_share : medium_share;
            means[index] = Mean::of(mix(means[index].color(), clipped(color), share));
        }
    }
};

// Rates a pixel by how far it lies off the line between two opposite neighbours, so an even ramp has low contrast.
//
// The distance to the set steers that. From half a pixel on, counts and relief are smooth within a pixel, however
// steep, and a few samples give their mean. Further out it takes more to earn any, since the mean of a smooth curve
// lies only a twelfth as far from its middle sample as that does from the line. What stands out there is a hard edge.
struct ContrastKernel {
    const Mean* means = nullptr;
    Size size;
    const Aligned<float>* gradient = nullptr;  // if there is one
    float ln_degree = 1;
    uint8_t* contrast = nullptr;

    // The square roots of the light: roughly as the eye sees it, 0 to 1.
    struct Perceived {
        float red;
        float green;
        float blue;
    };

    HADAL_HD static float off_line(float before, float own, float after) {
        return abs(mul_add(after - before, 0.5F, before) - own);
    }

    HADAL_HD void operator()(int column, int row) const {
        const auto seen = [&](int across, int down) {
            const int x = min(max(column + across, 0), size.width - 1);
            const int y = min(max(row + down, 0), size.height - 1);
            const LinearRgb color = means[static_cast<size_t>(y) * size.width + x].color();
            return Perceived{sqrtf(color.red), sqrtf(color.green), sqrtf(color.blue)};
        };
        const Perceived own = seen(0, 0);
        float most = 0;
        for (int line = 0; line < 4; ++line) {
            const int across = line == 3 ? 1 : line - 1;
            const int down = line == 3 ? 0 : 1;
            const Perceived a = seen(across, down);
            const Perceived b = seen(-across, -down);
            most = max(max(most, off_line(a.red, own.red, b.red)),
                       max(off_line(a.green, own.green, b.green), off_line(a.blue, own.blue, b.blue)));
        }
        const size_t index = static_cast<size_t>(row) * size.width + column;
        const float nearness = gradient != nullptr ? sqrtf(norm(gradient[index].z)) * ln_degree : 2;  // 1 / distance
        if (nearness < 1 / 1.5F) most *= 0.4F;
        const bool is_smooth = nearness < 2 && nearness > 1 / 3.0F;
        contrast[index] =
            most > 0.035F && !is_smooth ? high_contrast : (most > 0.008F ? medium_contrast : low_contrast);
    }
};

// A pixel's byte in the mask has its own Contrast in the low half. The high half, which decides whether it is iterated,
// has the highest among it and the pixels that read its sample as a neighbour.
struct SampleMaskKernel {
    const uint8_t* contrast = nullptr;
    Size size;
    bool reads_neighbours = false;
    uint8_t* mask = nullptr;

    HADAL_HD void operator()(int column, int row) const {
        const size_t index = static_cast<size_t>(row) * size.width + column;
        uint8_t most = contrast[index];
        if (reads_neighbours) {
            if (column > 0) most = max(most, contrast[index - 1]);
            if (column + 1 < size.width) most = max(most, contrast[index + 1]);
            if (row > 0) most = max(most, contrast[index - size.width]);
            if (row + 1 < size.height) most = max(most, contrast[index + size.width]);
        }
        mask[index] = static_cast<uint8_t>(contrast[index] | most << 4U);
    }
};

struct LightKernel {
    const Mean* means = nullptr;
    int width = 0;
    LinearRgb* light = nullptr;

    HADAL_HD void operator()(int column, int row) const {
        const size_t index = static_cast<size_t>(row) * width + column;
        light[index] = means[index].color();
    }
};

struct ResolveKernel {
    const Mean* means = nullptr;
    Encoding encoding;
    int width = 0;
    int first_row = 0;
    Pixel* pixels = nullptr;

    HADAL_HD void operator()(int column, int row) const {
        const size_t index = static_cast<size_t>(row) * width + column;
        pixels[index] = encoding.pixel(means[index].color(), column, first_row + row);
    }
};

}  // namespace hadal
