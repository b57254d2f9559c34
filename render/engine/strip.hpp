#pragma once

#include <vector>

#include "render/color/strip.hpp"
#include "render/engine/shader.hpp"

namespace hadal {

// The rings of an exponential map round a scene's centre that the present frames need, on the back end.
// Ring k spans the radii from 2^-k down to 2^-(k+1), in the plane as the scene's view stretches and turns it.
class Strip {
public:
    struct Rings {
        int first = 0;
        int last = 0;
    };

    // At a frame's corners it has `samples` samples a pixel, and ever more towards the middle.
    Strip(Backend& backend, const Scene& scene, Size frame, int samples);

    [[nodiscard]] Rings rings_for(const View& view) const;
    // Makes room for this many rings at a time.
    void reserve(int rings);
    [[nodiscard]] bool holds(int ring) const { return held_[slot(ring)] == ring; }

    // The samples of a ring.
    [[nodiscard]] Patch patch(int ring, uint64_t limit) const;
    [[nodiscard]] int ring_rows() const { return ring_.height; }
    // Takes the colours of a ring's Field, with a Shading for each row, in place of the ring that is farthest out.
    void store(int ring, const FieldView& field, const std::vector<Shading>& shadings);

    // The view's rings must be held. `pixels` lies on Side::backend.
    void draw(const View& view, Encoding encoding, Pixel* pixels) const;

private:
    [[nodiscard]] int slot(int ring) const;
    [[nodiscard]] Texel* texels(size_t level, int ring) const;

    Backend* backend_;
    const Scene* scene_;
    Size frame_;
    Size ring_;
    Array<Complex<float>> directions_;
    Array<float> radii_;
    std::vector<Array<Texel>> levels_;
    std::vector<int> held_;  // the ring in each slot
};

}  // namespace hadal
