#pragma once

#include <optional>

#include "render/paint/ring_buffer.hpp"

namespace hadal {

// The part of an exponential map that the present frame reads, and the drawing of that frame.
class ExponentialMap {
public:
    struct Ring {
        size_t tier = 0;
        int index = 0;
    };
    // Base 2 logarithms.
    struct Zooms {
        double least = 0;
        double most = 0;
    };

    // `scene` is a MapRequest's pole, and outlives the map.
    ExponentialMap(Backend& backend, const Scene& scene, Size frame, int samples);

    // Makes this view the present frame's.
    void aim(const View& view);
    // A ring that the frame reads and the map does not hold.
    [[nodiscard]] std::optional<Ring> missing() const;
    // Of all the frames that read the ring.
    [[nodiscard]] Zooms zooms_of(Ring ring) const;
    [[nodiscard]] Patch patch(Ring ring, uint64_t limit) const;
    // No ring has its samples closer together, so a reference orbit for this patch serves them all.
    [[nodiscard]] Patch finest_patch(uint64_t limit) const;
    // Takes the Field of a ring's patch, in place of a ring that the frame does not read.
    void store(Ring ring, const Field& field) { buffers_[ring.tier].store(ring.index, field); }

    // No ring may be missing, or have a lower limit than this. `pixels` lies on Side::backend.
    void draw(const Shading& shading, uint64_t limit, Pixel* pixels);

private:
    [[nodiscard]] double depth_of_pixel(const View& view) const;
    [[nodiscard]] Patch completed(Patch patch, uint64_t limit) const;
    [[nodiscard]] RingBuffer::Span span(size_t tier) const;
    MapLevel shade(size_t index, ShadeMapKernel kernel);

    Backend* backend_;
    const Scene* scene_;
    Size frame_;
    MapLayout layout_;
    std::vector<RingBuffer> buffers_;   // one for each tier
    std::vector<Array<Texel>> colors_;  // one for each level
    View view_;                         // the map's own: the scene's, with a stretch close to the frame's

    // Of the present frame.
    Vec2 pole_;              // as a screen position
    Mat2 to_map_;            // takes an offset in the frame, y upwards, to one in the map's plane
    double unit_depth_ = 0;  // in rings: where a radius of one pixel lies
    double farthest_ = 0;    // radius, in pixels
};

}  // namespace hadal
