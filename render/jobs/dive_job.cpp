#include "render/jobs/dive_job.hpp"

#include <algorithm>

namespace hadal {
namespace {

RenderContext with_own_references(RenderContext context) {
    context.references = std::make_shared<ReferenceCache>();
    return context;
}

// A small picture of the frame's shape.
Size keyframe_size(Size frame) {
    constexpr double samples = 96 * 54;
    const double scale = std::min(std::sqrt(samples / static_cast<double>(frame.area())), 1.0);
    const auto side = [&](int full) { return std::max(static_cast<int>(std::round(full * scale)), 1); };
    return {side(frame.width), side(frame.height)};
}

}  // namespace

DiveJob::DiveJob(const RenderContext& context, DiveRequest request)
    : Job(request.priority),
      context_(with_own_references(context)),
      request_(std::move(request)),
      path_(request_.scene, request_.frames, request_.turn, request_.home),
      frame_(request_.first_frame) {}

StepResult DiveJob::work() {
    if (!keyframes_) return prepare();
    if (frame_ >= request_.end_frame) return end(request_.scene);
    if (const auto ring = map_->missing()) return render_ring(*ring);
    const double share = path_.share(frame_);
    if (const auto key = keyframes_->missing(share, share)) return survey_keyframe(*key);
    return deliver_frame();
}

std::optional<Scene> DiveJob::survey(const Scene& scene, Size size, StepResult& result) {
    if (!survey_) survey_.emplace(context_, RenderRequest{scene, size, Output::nothing, 1, {}});
    result = survey_->run_step() == StepResult::idle ? StepResult::idle : StepResult::worked;
    handle()->orbit_steps = survey_->handle()->orbit_steps.load();
    if (!survey_->ended()) return std::nullopt;
    const std::shared_future<Scene> filled = survey_->handle()->result;
    survey_.reset();
    // A reference that this survey made must not change what comes after, which another shard renders without it.
    *context_.references = first_references_;
    return filled.get();
}

StepResult DiveJob::prepare() {
    Scene& scene = request_.scene;
    if (!map_) {
        StepResult result = StepResult::worked;
        const std::optional<Scene> filled = survey(scene, request_.size, result);
        if (!filled) return result;
        scene = *filled;
        if (dive_bytes(scene, request_.size, request_.samples, request_.home) > context_.backend.available_bytes())
            throw OutOfMemory(context_.backend.shares_host_memory() ? Side::host : Side::backend);
        map_.emplace(context_.backend, scene, path_, request_.size, request_.samples);
        // A minibrot on the way may need a higher limit than the end does.
        const uint64_t limit = scene.iterations.limit;
        finest_ = map_->finest_patch(scene.iterations.automatic ? Planner::with_headroom(limit) : limit);
    }
    const bool ready = planner_.plan(*finest_, *finest_).has_value();
    handle()->orbit_steps = planner_.orbit_steps().value_or(0);
    if (!ready) return StepResult::idle;
    first_references_ = *context_.references;
    keyframes_.emplace(scene, path_, finest_->limit);
    aim_at_frame();
    return StepResult::worked;
}

void DiveJob::aim_at_frame() { map_->aim(path_.view(frame_)); }

StepResult DiveJob::survey_keyframe(int key) {
    StepResult result = StepResult::worked;
    if (const auto filled = survey(keyframes_->scene_of(key), keyframe_size(request_.size), result))
        keyframes_->store(key, *filled);
    return result;
}

StepResult DiveJob::render_ring(ExponentialMap::Ring ring) {
    if (!pass_) {
        const auto [least, most] = map_->zooms_of(ring);
        const double from = path_.share_at_zoom(least);
        const double to = path_.share_at_zoom(most);
        if (const auto key = keyframes_->missing(from, to)) return survey_keyframe(*key);
        const Patch patch = map_->patch(ring, keyframes_->highest_limit(from, to));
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

StepResult DiveJob::deliver_frame() {
    if (request_.has_room && !request_.has_room()) return StepResult::idle;
    const Scene scene = keyframes_->scene_at(path_.share(frame_));
    shader_.adopt(scene.look, scene.iterations.limit);
    const size_t area = request_.size.area();
    const Array<Pixel> pixels = context_.backend.allocate<Pixel>(area, Side::host);
    context_.backend.fill_host(pixels.get(), area,
                               [&](Pixel* to) { map_->draw(shader_.shading(), scene.iterations.limit, to); });
    request_.deliver(frame_++, scene, {pixels.get(), area});
    aim_at_frame();
    handle()->fraction =
        static_cast<double>(frame_ - request_.first_frame) / (request_.end_frame - request_.first_frame);
    return StepResult::worked;
}

}  // namespace hadal
