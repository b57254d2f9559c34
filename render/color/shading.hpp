// What colours one sample.
#pragma once

#include "render/color/gradient.hpp"
#include "render/color/pixel.hpp"
#include "render/iterate/sample.hpp"

namespace hadal {

constexpr int gradient_entries = 2048;

// A Look as the kernel reads it.
struct Shading {
    const Shade* gradient = nullptr;  // gradient_entries of them, in the back end's memory
    bool by_limit = false;
    int64_t start = 0;  // the range's start, split so that huge counts keep their fractions
    float start_fraction = 0;
    float inverse_span = 1;  // of the range, or of the iteration limit
    float density = 1;
    float offset = 0;
    Pixel inside;

    bool operator==(const Shading&) const = default;

    // The place in the gradient, before density and offset.
    [[nodiscard]] HADAL_HD float place(Sample sample) const {
        const auto whole = static_cast<float>(static_cast<int64_t>(sample.count) - start);
        const float x = (whole + (sample.fraction - start_fraction)) * inverse_span;
        if (by_limit) return sqrtf(greater(x, 0.0F));
        // Counts below the start, which a lagging range leaves, mirror those above it and do not flash the far end.
        return quick_log2(1 + magnitude(x));
    }

    // Clear, with an alpha of zero, for a pending sample.
    [[nodiscard]] HADAL_HD Pixel color(Sample sample) const {
        if (sample.status == Status::pending) return {};
        if (sample.status != Status::escaped) return inside;
        const float turns = mul_add(place(sample), density, offset);
        const float entry = (turns - floorf(turns)) * gradient_entries;
        const int below = static_cast<int>(entry);
        const Shade a = gradient[below % gradient_entries];
        const Shade b = gradient[(below + 1) % gradient_entries];
        const float mix = entry - static_cast<float>(below);
        const auto byte = [mix](float from, float to) {
            return static_cast<uint8_t>(rounded(from + mix * (to - from)));
        };
        return {byte(a.red, b.red), byte(a.green, b.green), byte(a.blue, b.blue), 255};
    }
};

// Colours each sample of a Field.
struct ShadeKernel {
    Samples samples;
    Shading shading;
    Pixel* pixels = nullptr;
    int width = 0;

    HADAL_HD void operator()(int column, int row) const {
        const size_t index = static_cast<size_t>(row) * width + column;
        pixels[index] = shading.color(samples.load(index));
    }
};

}  // namespace hadal
