#include "app/video/frame_source.hpp"

#include <algorithm>

#include "render/io/scene/formula_library.hpp"
#include "render/system/clock.hpp"

namespace hadal {
namespace {

constexpr int video_priority = 8;  // after thumbnails and posters, which end sooner
constexpr size_t queued_bytes = size_t{256} << 20;
constexpr std::chrono::milliseconds moment(50);
constexpr int surveys = 16;

// A dive that is not broken up iterates each scale once.
std::vector<FrameRange> merged(const std::vector<FrameRange>& ranges) {
    std::vector<FrameRange> runs;
    for (const FrameRange& range : ranges) {
        if (runs.empty() || runs.back().end != range.first) runs.push_back(range);
        runs.back().end = range.end;
    }
    return runs;
}

}  // namespace

FrameSource::FrameSource(Engine& engine, Video video, std::vector<FrameRange> wanted, std::atomic<double>& orbit_steps)
    : engine_(&engine),
      video_(std::move(video)),
      wanted_(std::move(wanted)),
      orbit_steps_(&orbit_steps),
      queue_(std::clamp<size_t>(queued_bytes / (video_.size.area() * sizeof(Pixel)), 2, 16)),
      renderer_([this](const std::stop_token& stop) { return render(stop); }) {}

bool FrameSource::take(Frame& frame) {
    std::optional<Frame> next = queue_.pop(moment);
    if (!next) return false;
    std::swap(frame, *next);
    if (!next->pixels.empty()) spare_.push(std::move(*next));
    engine_->wake();
    return true;
}

double FrameSource::render(const std::stop_token& stop) try {
    const double start = steady_seconds();
    const bool one_by_one = is_drawn_frame_by_frame(video_);
    if (one_by_one) settle_automatic_values(stop);
    for (const FrameRange& run : merged(wanted_)) one_by_one ? draw_frames(run, stop) : dive(run, stop);
    return steady_seconds() - start - queue_.stalled_seconds();
} catch (...) {
    queue_.fail(std::current_exception());
    throw;
}

void FrameSource::push(const Scene& scene, std::span<const Pixel> pixels) {
    Frame frame = spare_.pop(std::chrono::milliseconds(0)).value_or(Frame{});
    frame.pixels.assign(pixels.begin(), pixels.end());
    frame.scene = scene;
    queue_.push(std::move(frame));
}

void FrameSource::dive(FrameRange range, const std::stop_token& stop) {
    const auto deliver = [this](int, const Scene& scene, std::span<const Pixel> pixels) { push(scene, pixels); };
    await(*engine_->submit_dive({.scene = video_.scene,
                                 .size = video_.size,
                                 .frames = frame_count(video_),
                                 .turn = video_.turn,
                                 .first_frame = range.first,
                                 .end_frame = range.end,
                                 .samples = sample_count(video_),
                                 .priority = video_priority,
                                 .deliver = deliver,
                                 .has_room = [this] { return queue_.has_room(); },
                                 .home = library_home(video_.scene.formula)}),
          stop);
}

// One limit and one colour range serve every frame, so that nothing flickers. They come from the whole path, whichever
// frames are wanted.
void FrameSource::settle_automatic_values(const std::stop_token& stop) {
    std::vector<CountRange> ranges;
    uint64_t limit = video_.scene.iterations.limit;
    for (int i = 0; i < surveys; ++i) {
        Scene scene = scene_at(video_, (frame_count(video_) - 1) * i / (surveys - 1));
        forget_automatic(scene);
        scene = await(*engine_->submit({scene, video_.size, Output::nothing, video_priority, {}}), stop);
        limit = std::max(limit, scene.iterations.limit);
        ranges.push_back(scene.look.range);
    }
    std::ranges::stable_sort(ranges, {}, &CountRange::span);
    video_.scene.iterations.limit = limit;
    if (video_.scene.look.range.span == 0) video_.scene.look.range = ranges[surveys / 2];
}

void FrameSource::draw_frames(FrameRange range, const std::stop_token& stop) {
    std::vector<Pixel> pixels;
    const auto collect = [&](const Band& band) { pixels.insert(pixels.end(), band.pixels.begin(), band.pixels.end()); };
    for (int frame = range.first; frame < range.end; ++frame) {
        queue_.await_room(stop);
        pixels.clear();
        const Scene scene = scene_at(video_, frame);
        await(*engine_->submit({.scene = scene,
                                .size = video_.size,
                                .priority = video_priority,
                                .deliver = collect,
                                .samples = sample_count(video_)}),
              stop);
        push(scene, pixels);
    }
}

Scene FrameSource::await(JobHandle& handle, const std::stop_token& stop) {
    const std::stop_callback cancel(stop, [&] { handle.cancel(); });
    while (!is_ready(handle.result, moment)) *orbit_steps_ = handle.orbit_steps.load();
    *orbit_steps_ = 0;
    if (stop.stop_requested()) throw Cancelled();
    return handle.result.get();
}

}  // namespace hadal
