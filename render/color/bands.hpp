// Which of 256 palette entries a whole count gets, as in Fractint. For host and device.
#pragma once

#include "render/math/real.hpp"
#include "render/scene/look.hpp"

namespace hadal {

constexpr int band_entries = 256;

// Fractint's `logmap` squeezes the counts from a first one to `end` into one turn of the palette, by their logarithm or
// their square root. Either curve begins steeper than one entry a count, so the lowest counts take consecutive entries
// until they meet it.
class BandScale {
public:
    BandScale() = default;
    explicit BandScale(const Bands& bands) : bands_(bands) {
        const int64_t size = std::abs(bands.logmap);
        first_ = size > 1 ? std::min(size, bands.logmap_end - 2) : 0;
        const auto counts = static_cast<double>(bands.logmap_end - first_);
        gain_ = (band_entries - (size > 1 ? 2 : 1)) / (bands.logmap < -1 ? std::sqrt(counts) : std::log(counts));
    }

    // From 1 to 255: entry 0 is kept for the inside.
    [[nodiscard]] HADAL_HD int entry(uint64_t count) const {
        return wrapped(max<int64_t>(static_cast<int64_t>(count) + bands_.shift, 1));
    }

    // For a number that needs no shift. Up to 0 it has entry 0, and a logmap takes it no further than its end.
    [[nodiscard]] HADAL_HD int unshifted_entry(int64_t number) const {
        return number < 1 ? 0 : wrapped(bands_.logmap == 0 ? number : min(number, bands_.logmap_end));
    }

    bool operator==(const BandScale&) const = default;

private:
    [[nodiscard]] HADAL_HD int wrapped(int64_t number) const {
        return static_cast<int>(((bands_.logmap == 0 ? number : squeezed(number)) - 1) % (band_entries - 1)) + 1;
    }

    [[nodiscard]] HADAL_HD int64_t squeezed(int64_t count) const {
        const int64_t past = count - first_;
        if (past < 1) return 1;
        const auto x = static_cast<double>(past);
        if (bands_.logmap < -1) return x <= gain_ * gain_ ? past + 1 : static_cast<int64_t>(gain_ * ::sqrt(x)) + 1;
        if (past == 1) return 1;
        const double curve = gain_ * ::log(x);
        if (bands_.logmap == -1 || curve < x) return static_cast<int64_t>(curve) + 1;
        return past + (bands_.before_2002 && first_ != 0 ? 1 : 0);
    }

    Bands bands_;
    int64_t first_ = 0;
    double gain_ = 1;  // entries for each unit of the logarithm or the root
};

}  // namespace hadal
