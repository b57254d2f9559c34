#include "render/jobs/map_job.hpp"

#include <algorithm>

namespace hadal {

MapJob::MapJob(const RenderContext& context, MapRequest request)
    : Job(request.priority), request_(std::move(request)), context_(with_references(context, request_.references)) {}

StepResult MapJob::work() {
    if (frame_ == request_.frames.size()) return end(request_.pole);
    if (!has_reference_) return prepare();
    if (const auto ring = map_->missing()) return render_ring(*ring);
    return deliver_frame();
}

StepResult MapJob::prepare() {
    const Scene& pole = request_.pole;
    if (!map_) {
        if (map_bytes(pole, request_.size, request_.samples) > context_.backend.available_bytes())
            throw OutOfMemory(context_.backend.shares_host_memory() ? Side::host : Side::backend);
        map_.emplace(context_.backend, pole, request_.size, request_.samples);
        map_->aim(request_.frames.front().view);
        // A minibrot on the way may need a higher limit than the pole does.
        uint64_t limit =
            pole.iterations.automatic ? Planner::with_headroom(pole.iterations.limit) : pole.iterations.limit;
        for (const Scene& frame : request_.frames) limit = std::max(limit, frame.iterations.limit);
        finest_ = map_->finest_patch(limit);
    }
    has_reference_ = planner_.plan(*finest_, *finest_).has_value();
    handle()->orbit_steps = planner_.orbit_steps().value_or(0);
    return has_reference_ ? StepResult::worked : StepResult::idle;
}

StepResult MapJob::render_ring(ExponentialMap::Ring ring) {
    if (!pass_) {
        const auto [least, most] = map_->zooms_of(ring);
        uint64_t limit = request_.frames[frame_].iterations.limit;
        for (const Scene& frame : std::span(request_.frames).subspan(frame_)) {
            const double zoom = log2_of(frame.view.zoom);
            if (zoom >= least && zoom <= most) limit = std::max(limit, frame.iterations.limit);
        }
        const Patch patch = map_->patch(ring, limit);
        std::optional<Plan> plan = planner_.plan(patch, *finest_);
        if (!plan) return StepResult::idle;
        pass_.emplace(context_.backend, std::move(*plan), patch);
    }
    pass_->run_slice(context_.slice_seconds);
    if (!pass_->done()) return StepResult::worked;
    map_->store(ring, *pass_->field());
    pass_.reset();
    return StepResult::worked;
}

StepResult MapJob::deliver_frame() {
    if (request_.has_room && !request_.has_room()) return StepResult::idle;
    const Scene& scene = request_.frames[frame_];
    shader_.adopt(scene.look, scene.iterations.limit);
    const size_t area = request_.size.area();
    Array<Pixel> pixels = context_.backend.allocate<Pixel>(area, Side::host);
    context_.backend.fill_host(pixels.get(), area,
                               [&](Pixel* to) { map_->draw(shader_.shading(), scene.iterations.limit, to); });
    request_.deliver(std::move(pixels));
    if (++frame_ < request_.frames.size()) map_->aim(request_.frames[frame_].view);
    handle()->fraction = static_cast<double>(frame_) / static_cast<double>(request_.frames.size());
    return StepResult::worked;
}

}  // namespace hadal
