// Carries out a DiveRequest. Each frame depends only on the request and its number, not on the frames before it.
#pragma once

#include <map>

#include "render/engine/strip.hpp"
#include "render/engine/tiled_job.hpp"
#include "render/scene/dive_path.hpp"

namespace hadal {

class DiveJob final : public Job {
public:
    DiveJob(const Workshop& workshop, DiveRequest request);

private:
    // The automatic values of the picture whose top edge touches a ring's outer edge.
    struct Depth {
        uint64_t limit = 0;
        CountRange range;
    };

    Turn work() override;
    // Runs a survey of `scene` for one slice, and returns the scene once it is filled in.
    std::optional<Scene> survey(const Scene& scene, Size size, Turn& turn);
    Turn prepare();
    Turn render_ring(int ring);
    [[nodiscard]] Depth depth_at(int ring) const;
    [[nodiscard]] Look look_at(double ring) const;
    Turn deliver_frame(const View& view);

    Workshop workshop_;  // with a shelf of its own, so that no other job's reference changes a frame
    DiveRequest request_;
    DivePath path_;
    Planner planner_{workshop_, false};
    Shader shader_{workshop_.backend};
    bool surveys_limit_;
    bool surveys_range_;
    int home_ring_ = 0;             // from here outwards the automatic values stay the same,
    int final_ring_ = 0;            // and from here inwards they are the scene's
    std::optional<Patch> deepest_;  // what the one reference is made for
    std::optional<Strip> strip_;
    std::optional<TiledJob> survey_;
    std::map<int, Depth> depths_;
    std::optional<Pass> pass_;
    int frame_;
};

}  // namespace hadal
