#include "render/engine/dive_job.hpp"

#include <algorithm>

namespace hadal {
namespace {

constexpr Size survey_size{96, 54};

Workshop with_own_shelf(Workshop workshop) {
    workshop.shelf = std::make_shared<Shelf>();
    return workshop;
}

// The ring whose outer edge touches the top of a picture of this zoom, rounded outwards.
int ring_at(WideDouble zoom) { return zoom.exponent - 1; }

}  // namespace

DiveJob::DiveJob(const Workshop& workshop, DiveRequest request)
    : Job(request.priority),
      workshop_(with_own_shelf(workshop)),
      request_(std::move(request)),
      path_(request_.scene, request_.frames, request_.turn),
      surveys_limit_(request_.scene.iterations.automatic),
      surveys_range_(request_.scene.look.range.automatic),
      home_ring_(ring_at(path_.view(0).zoom)),
      // One ring further out, for the last frame's corners.
      final_ring_(ring_at(request_.scene.view.zoom) - 1),
      frame_(request_.first_frame) {}

Turn DiveJob::work() {
    if (!deepest_) return prepare();
    if (frame_ >= request_.end_frame) return end(request_.scene);
    const View view = path_.view(frame_);
    const auto [first, last] = strip_->rings_for(view);
    for (int ring = first; ring <= last; ++ring) {
        if (!strip_->holds(ring)) return render_ring(ring);
    }
    return deliver_frame(view);
}

std::optional<Scene> DiveJob::survey(const Scene& scene, Size size, Turn& turn) {
    if (!survey_) survey_.emplace(workshop_, RenderRequest{scene, size, Output::nothing, 1, {}});
    turn = survey_->take_turn() == Turn::idle ? Turn::idle : Turn::worked;
    ticket()->orbit_steps = survey_->ticket()->orbit_steps.load();
    if (!survey_->ended()) return std::nullopt;
    const std::shared_future<Scene> result = survey_->ticket()->result;
    survey_.reset();
    return result.get();
}

Turn DiveJob::prepare() {
    Turn turn = Turn::worked;
    if (!strip_) {
        const std::optional<Scene> filled = survey(request_.scene, request_.size, turn);
        if (!filled) return turn;
        request_.scene = *filled;
        shader_.adopt(filled->look, filled->iterations.limit);
        strip_.emplace(workshop_.backend, request_.scene, request_.size, request_.samples);
        const auto [first, last] = strip_->rings_for(path_.view(0));  // its pole lies farthest off the middle
        strip_->reserve(last - first + 2);
        workshop_.shelf->clear();
    }
    const Patch deepest = strip_->patch(strip_->rings_for(request_.scene.view).last, request_.scene.iterations.limit);
    const bool ready = planner_.plan(deepest, deepest).has_value();
    ticket()->orbit_steps = planner_.orbit_steps().value_or(0);
    if (ready) deepest_ = deepest;
    return ready ? Turn::worked : Turn::idle;
}

DiveJob::Depth DiveJob::depth_at(int ring) const {
    const Scene& scene = request_.scene;
    Depth depth{scene.iterations.limit, scene.look.range};
    if (const auto found = depths_.find(std::max(ring, home_ring_)); found != depths_.end()) {
        if (surveys_limit_) depth.limit = std::min(found->second.limit, depth.limit);
        if (surveys_range_) depth.range = found->second.range;
    }
    return depth;
}

// A point keeps one colour for the whole video, so nothing can flicker. The range changes smoothly with the radius.
Look DiveJob::look_at(double ring) const {
    Look look = request_.scene.look;
    if (!surveys_range_) return look;
    const double whole = std::floor(ring);
    const double share = ring - whole;
    const CountRange outer = depth_at(static_cast<int>(whole)).range;
    const CountRange inner = depth_at(static_cast<int>(whole) + 1).range;
    look.range.start = std::lerp(outer.start, inner.start, share);
    look.range.span = std::lerp(outer.span, inner.span, share);
    look.range.octaves = std::lerp(outer.octaves, inner.octaves, share);
    for (size_t i = 0; i < outer.marks.size(); ++i)
        look.range.marks[i] = std::lerp(outer.marks[i], inner.marks[i], share);
    return look;
}

Turn DiveJob::render_ring(int ring) {
    for (const int near : {std::max(ring, home_ring_), std::max(ring + 1, home_ring_)}) {
        if (!(surveys_limit_ || surveys_range_) || near >= final_ring_ || depths_.contains(near)) continue;
        Scene scene = request_.scene;
        scene.view.zoom = WideDouble(1, near + 1);
        forget_automatic(scene);
        Turn turn = Turn::worked;
        if (const auto filled = survey(scene, survey_size, turn))
            depths_[near] = {filled->iterations.limit, filled->look.range};
        return turn;
    }
    if (!pass_) {
        const Patch patch = strip_->patch(ring, std::max(depth_at(ring).limit, depth_at(ring + 1).limit));
        std::optional<Plan> plan = planner_.plan(patch, *deepest_);
        if (!plan) return Turn::idle;
        pass_.emplace(workshop_.backend, std::move(*plan), patch);
    }
    pass_->run_slice(workshop_.slice_seconds);
    if (!pass_->done()) return Turn::worked;

    std::vector<Shading> shadings;
    for (int row = 0; row < strip_->ring_rows(); ++row) {
        shader_.adopt(look_at(ring + (row + 0.5) / strip_->ring_rows()), request_.scene.iterations.limit);
        shadings.push_back(shader_.shading());
    }
    strip_->store(ring, shader_.view_of(*pass_->field()), shadings);
    pass_.reset();
    depths_.erase(depths_.begin(), depths_.lower_bound(ring));
    return Turn::worked;
}

Turn DiveJob::deliver_frame(const View& view) {
    if (request_.has_room && !request_.has_room()) return Turn::idle;
    const size_t area = request_.size.area();
    const Array<Pixel> pixels = workshop_.backend.allocate<Pixel>(area, Side::host);
    workshop_.backend.fill_host(pixels.get(), area,
                                [&](Pixel* to) { strip_->draw(view, shader_.shading().encoding, to); });
    request_.deliver(frame_++, {pixels.get(), area});
    ticket()->fraction =
        static_cast<double>(frame_ - request_.first_frame) / (request_.end_frame - request_.first_frame);
    return Turn::worked;
}

}  // namespace hadal
