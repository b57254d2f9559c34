// Carries out a MapRequest. Each frame depends only on its scene and the pole, not on the frames before it.
#pragma once

#include "render/jobs/job.hpp"
#include "render/paint/exponential_map.hpp"
#include "render/paint/shader.hpp"
#include "render/plan/pass.hpp"
#include "render/plan/planner.hpp"

namespace hadal {

class MapJob final : public Job {
public:
    MapJob(const RenderContext& context, MapRequest request);

private:
    StepResult work() override;
    StepResult prepare();
    StepResult render_ring(ExponentialMap::Ring ring);
    StepResult deliver_frame();

    MapRequest request_;
    RenderContext context_;
    Planner planner_{context_, false};
    Shader shader_{context_.backend};
    std::optional<ExponentialMap> map_;
    std::optional<Patch> finest_;  // what the one reference is made for
    bool has_reference_ = false;
    std::optional<Pass> pass_;
    size_t frame_ = 0;
};

}  // namespace hadal
