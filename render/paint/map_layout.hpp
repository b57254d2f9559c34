// The sizes of an exponential map, and so its memory. Radii are in pixels of the frame.
#pragma once

#include <vector>

#include "render/plan/channel_store.hpp"
#include "render/scene/scene.hpp"

namespace hadal {

struct MapLayout {
    // The map's own stretch follows the frames' in steps, and is never further off than this factor.
    static constexpr double most_skew = 1.125;

    // Rings of one resolution, each an octave of radius. A ring is iterated coarsely while it is small in the frame,
    // and again when it has grown, so only a few are held at full size.
    struct Tier {
        Size ring;
        double inner = 0;  // the radii that a frame may read
        double outer = 0;

        // The most rings that one frame reads.
        [[nodiscard]] int capacity() const;
    };

    // Texels of one size.
    struct Level {
        size_t tier = 0;
        int side = 1;  // in the tier's samples
        Size ring;     // in texels
        double inner = 0;
        double outer = 0;

        // The most rows that one frame reads.
        [[nodiscard]] int capacity() const;
    };

    // At the corners of a frame whose middle is the pole, the map has `samples` samples a pixel.
    MapLayout(Size frame, int samples);

    // On the back end, with the ring that is being iterated but without its queues and the reference orbit.
    [[nodiscard]] size_t bytes(const ChannelSet& channels) const;

    std::vector<Tier> tiers;    // the finest first
    std::vector<Level> levels;  // likewise
    double level_octaves = 0;   // level k > 0 begins at a radius of 2^(level_octaves - k)
};

// The memory that a map round `pole` needs on the back end, as in MapLayout::bytes.
size_t map_bytes(const Scene& pole, Size frame, int samples);

}  // namespace hadal
