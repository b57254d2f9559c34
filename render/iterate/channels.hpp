// What a Field holds of each sample, as named channels. It always has the count, and only those of the others that are
// asked for. A new one is a flag in ChannelSet, a pointer in Channels and a line in for_each_channel.
// channels_for asks for it, and SliceArgs fills it: in the first run or, with fill_channels, in the second.
#pragma once

#include "render/iterate/sample.hpp"
#include "render/math/plane.hpp"
#include "render/scene/trap_shape.hpp"

namespace hadal {

// Averages and extremes over an escaped sample's last steps.
struct alignas(4) OrbitStats {
    uint16_t stripes = 0x8000;  // the average, with -1 to 1 spread over the range
    uint16_t trap = 0xffff;     // the least distance, with 0 to 1 spread over the range
};

// The point that an orbit has converged to.
struct alignas(8) Root {
    static constexpr float none = 0x1p100F;

    Complex<float> z{none, 0};

    [[nodiscard]] HADAL_HD bool exists() const { return z.x != none; }
};

// An orbit that its first step ends has no step before to show which way its test was crossed, so it may have
// converged.
HADAL_HD bool may_have_root(Sample sample) {
    return sample.status == SampleStatus::converged || (sample.status == SampleStatus::escaped && sample.count <= 1);
}

// Of a sample inside. Both are 0 unless its period is known.
struct alignas(8) Interior {
    float pull = 0;      // 1 - |multiplier|: 1 at a nucleus and 0 at the edge, where it keeps its digits
    float settling = 0;  // in a Julia set: the smooth count of periods until it is on its cycle
};

// No float holds the norm of a steeper gradient. The set is then under 1e-18 pixels away.
constexpr float steepest_gradient = 0x1p60F;

// A typed colouring's value for a sample that it leaves clear. Any other that is not finite serves too.
constexpr float no_typed_value = 0x1p127F;
HADAL_HD bool is_typed_value(float value) { return abs(value) < no_typed_value; }

// Which channels are wanted beside the count, and what decides their values.
struct ChannelSet {
    int stripe_count = 0;  // 0: no stripes
    bool trap = false;
    TrapShape trap_shape = TrapShape::cross;
    bool period = false;
    bool escape_angle = false;
    bool root = false;
    bool gradient = false;
    bool interior = false;  // it needs the gradient too
    bool approach = false;  // in a Julia set: the interior's settling, and a gradient for the samples that stay
    int typed_count = 0;    // of a Patch's colourings

    [[nodiscard]] HADAL_HD bool orbit_stats() const { return stripe_count != 0 || trap; }
    [[nodiscard]] HADAL_HD bool cycles() const { return period || interior; }
    [[nodiscard]] HADAL_HD bool any_of_escaped() const { return orbit_stats() || escape_angle; }
    [[nodiscard]] HADAL_HD bool needs_second_run() const { return any_of_escaped() || approach || root; }
    bool operator==(const ChannelSet&) const = default;
};

// Arrays in the back end's memory, with a value for each sample; null for a channel that is not there.
struct Channels {
    uint64_t* count = nullptr;          // with the status and the fraction, as Samples packs them
    OrbitStats* orbit_stats = nullptr;  // of escaped samples
    float* escape_angle = nullptr;      // of those: the argument of z at escape, in turns
    uint32_t* period = nullptr;         // of samples inside, or 0 if it is not known
    Root* root = nullptr;               // of those that may_have_root
    // Of escaped samples: that of the smooth count, per pixel with y upwards. The others have the steepest, or
    // that of their Approach.
    Aligned<float>* gradient = nullptr;
    Interior* interior = nullptr;
    float* typed = nullptr;  // typed_count values for each sample, which a run of their own fills
    int typed_count = 0;

    [[nodiscard]] HADAL_HD Samples samples() const { return {count}; }
};

// Calls `visit` with each member of Channels that the set has, and the number of its values for a sample.
template <class Visit>
void for_each_channel(const ChannelSet& set, const Visit& visit) {
    visit(&Channels::count, 1);
    if (set.orbit_stats()) visit(&Channels::orbit_stats, 1);
    if (set.escape_angle) visit(&Channels::escape_angle, 1);
    if (set.cycles()) visit(&Channels::period, 1);
    if (set.root) visit(&Channels::root, 1);
    if (set.gradient) visit(&Channels::gradient, 1);
    if (set.interior) visit(&Channels::interior, 1);
    if (set.typed_count != 0) visit(&Channels::typed, set.typed_count);
}

}  // namespace hadal
