#pragma once

#include "render/scene/scene.hpp"

namespace hadal {

// The views of a zoom video, from the formula's home to a scene. The zoom grows in every frame, gently at both ends.
class DivePath {
public:
    // The picture turns by `turn` degrees on the way. Throws InputError if the scene is no deeper than home.
    DivePath(const Scene& scene, int frames, double turn);

    // The last frame's is the scene's own. The stretch and the mirror stay as they are there.
    [[nodiscard]] View view(int frame) const;

private:
    View home_;
    View end_;
    int frames_;
    double turn_;
    double doublings_;
};

}  // namespace hadal
