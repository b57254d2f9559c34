// Where counts lie along a gradient. For host and device.
#pragma once

#include "render/color/bands.hpp"
#include "render/iterate/sample.hpp"

namespace hadal {

// For an x that is not negative. On the CPU it has no call, so that loops with it can be vectorised: with m between the
// roots of 1/2 and of 2, ln m = 2 artanh((m - 1) / (m + 1)).
HADAL_HD float log2_of_one_plus(float x) {
#ifdef __CUDA_ARCH__
    return quick_log2(1 + x);
#else
    const int exponent = (bits_as<int32_t>(1 + x) - 0x3f3504f3) >> 23;
    const auto m = bits_as<float>(bits_as<int32_t>(1 + x) - exponent * (1 << 23));
    const float s = (m - 1) / (m + 1);
    const float q = s * s;
    return static_cast<float>(exponent) + s * ((2.8853901F + 0.9617967F * q) + q * q * (0.5770780F + 0.4198F * q));
#endif
}

// A Gradient's curve, density and offset, with the Look's range and bands, as the kernels read them.
struct CountScale {
    Curve curve = Curve::logarithmic;
    int64_t start = 0;  // the range's start, split so that huge counts keep their fractions
    float start_fraction = 0;
    float inverse_span = 1;  // of the range; for the linear and root curves, of all its octaves
    float inverse_octaves = 1;
    float marks[histogram_parts + 1]{};  // NOLINT(*-avoid-c-arrays): with 0 and 1 at the ends
    float density = 1;
    float offset = 0;
    BandScale bands;
    int band_stride = 1;      // entries from one band to the next
    int band_turn = 0;        // the offset, in entries
    uint64_t cycle_step = 0;  // for Curve::cycle: an iteration, in 2^-62 turns

    bool operator==(const CountScale&) const = default;

    // The x of CountRange. Counts below the start, which a lagging range leaves, mirror those above it and do not flash
    // the far end.
    [[nodiscard]] HADAL_HD float spans(Sample sample) const { return abs(past_start(sample)) * inverse_span; }
    [[nodiscard]] HADAL_HD float past_start(Sample sample) const {
        return static_cast<float>(static_cast<int64_t>(sample.count) - start) + (sample.fraction - start_fraction);
    }

    // The place t. Bands and cycles have the logarithmic one.
    [[nodiscard]] HADAL_HD float place(Sample sample) const {
        const float x = spans(sample);
        if (curve == Curve::linear) return x;
        if (curve == Curve::root) return sqrtf(x);
        const float t = log2_of_one_plus(x) * inverse_octaves;
        if (curve != Curve::histogram || t >= 1) return t;
        int part = 0;
        for (int half = histogram_parts / 2; half != 0; half /= 2) part += t >= marks[part + half] ? half : 0;
        const float within = (t - marks[part]) / max(marks[part + 1] - marks[part], 1e-6F);
        return (static_cast<float>(part) + within) / histogram_parts;
    }

    // Turns of the gradient, without the offset. Cycles are counted in fixed point, modulo 4 turns, which is as exact
    // at a count of 10^12 as at 10.
    [[nodiscard]] HADAL_HD float turns(Sample sample) const {
        if (curve != Curve::cycle) return place(sample) * density;
        const auto whole = static_cast<float>(static_cast<uint32_t>((sample.count * cycle_step) >> 40U));
        return mul_add(sample.fraction, static_cast<float>(cycle_step) * 0x1p-62F, whole * 0x1p-22F);
    }

    // In the gradient, modulo 1. With bands, the palette cycles through the entries 1 to 255, as the counts do.
    [[nodiscard]] HADAL_HD float position(Sample sample) const {
        return curve == Curve::bands ? position_of_entry(bands.entry(sample.count)) : turns(sample) + offset;
    }

    // Entry 0 stays where it is.
    [[nodiscard]] HADAL_HD float position_of_entry(int entry) const {
        if (entry == 0) return 0;
        return static_cast<float>(((entry - 1) * band_stride + band_turn) % (band_entries - 1) + 1) / band_entries;
    }
};

}  // namespace hadal
