#pragma once

#include "render/scene/scene.hpp"

namespace hadal {

// The views of a zoom video, from the formula's home to a scene. The zoom grows in every frame, gently at both ends.
// The scene's rotation and stretch grow with it, from home's. A mirror cannot, so it is there from the start.
class DivePath {
public:
    // The picture turns by a further `turn` degrees on the way. Throws InputError if the scene is no deeper than home.
    // Without a `home` it starts from home_view's.
    DivePath(const Scene& scene, int frames, double turn, const std::optional<View>& home = {});

    // How much of the way, in octaves of zoom, is done at a frame: 0 to 1.
    [[nodiscard]] double share(int frame) const;
    // Outside 0 to 1 for a zoom that is not on the way.
    [[nodiscard]] double share_at_zoom(double zoom_log2) const;
    [[nodiscard]] View view_at(double share) const;
    [[nodiscard]] View view(int frame) const { return view_at(share(frame)); }

    // The last frame's view, which is the scene's own.
    [[nodiscard]] const View& end() const { return end_; }
    [[nodiscard]] double doublings() const { return doublings_; }
    // The most that the destination lies from a frame's middle, in heights of the frame.
    [[nodiscard]] double farthest_off_middle() const;

private:
    View home_;
    View end_;
    int frames_;
    double turn_;
    double doublings_;
};

}  // namespace hadal
