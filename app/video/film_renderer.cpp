#include "app/video/film_renderer.hpp"

#include "render/scene/layers.hpp"
#include "render/system/bounded_queue.hpp"
#include "render/system/task.hpp"

namespace hadal {
namespace {

constexpr int video_priority = 8;  // after thumbnails and posters, which end sooner
constexpr std::chrono::milliseconds job_poll(50);
constexpr int64_t pictures_a_map_job = 1024;
// A map and a still differ in their noise, so where shots meet, a map fades to stills over so many frames.
constexpr int64_t join_frames = 6;

Frame copy_of(const Frame& frame, Size size) {
    Frame copy = Frame::blank(size);
    std::ranges::copy(frame.pixels, copy.pixels.begin());
    copy.scene = frame.scene;
    return copy;
}

}  // namespace

FilmRenderer::FilmRenderer(Engine& engine, const Video& video, std::atomic<double>& orbit_steps, std::stop_token stop)
    : engine_(&engine),
      orbit_steps_(&orbit_steps),
      stop_(std::move(stop)),
      film_(video.film),
      shutter_(film_.path()),
      samples_(sample_counts(video)),
      may_lower_samples_(!video.samples),
      mixer_(video.film.size) {
    samples_.still = std::max(samples_.still / shutter_.pictures_a_frame(), std::min(samples_.still, 4));
    if (video.film.adaptive_pace) scenes_at(0);
    shots_ = shots_of(film_.path(), shutter_.picture_count(),
                      [&](int64_t picture) { return shutter_.time_of_picture(picture); });
}

Scene FilmRenderer::await(JobHandle& handle) {
    const std::stop_callback cancel(stop_, [&] { handle.cancel(); });
    while (!is_ready(handle.result, job_poll)) *orbit_steps_ = handle.orbit_steps.load();
    *orbit_steps_ = 0;
    if (stop_.stop_requested()) throw Cancelled();
    return handle.result.get();
}

// With no samples, it only fills in the scene.
Frame FilmRenderer::rendered(const Scene& scene, Size size, int samples, std::shared_ptr<ReferenceCache> references) {
    Frame frame = samples == 0 ? Frame{} : Frame::blank(size);
    const auto keep = [&](const Band& band) {
        std::ranges::copy(band.pixels, frame.pixels.begin() + static_cast<ptrdiff_t>(band.first_row) * size.width);
    };
    frame.scene = await(*engine_->submit({.scene = scene,
                                          .size = size,
                                          .output = samples == 0 ? Output::nothing : Output::pixels,
                                          .priority = video_priority,
                                          .deliver = keep,
                                          .samples = std::max(samples, 1),
                                          .references = std::move(references)}));
    return frame;
}

// Those that a still of the keyframe makes. They serve the wider views round it too.
const ReferenceCache& FilmRenderer::references_of(size_t key) {
    constexpr size_t kept = 3;
    if (const auto known = key_references_.find(key); known != key_references_.end()) return known->second;
    const Film& film = film_.path().film();
    const auto references = std::make_shared<ReferenceCache>();
    const Scene& scene = film.keyframes[key].scene;
    const bool is_filled = scene.iterations.limit != 0 && scene.look.range.span != 0;
    rendered(scene, film.size, is_filled || !typed_colourings(scene.look).empty() ? 1 : 0, references);
    if (key_references_.size() == kept) key_references_.erase(key_references_.begin());
    return key_references_[key] = *references;
}

std::shared_ptr<ReferenceCache> FilmRenderer::references_for(FilmPlace place) {
    const auto all = std::make_shared<ReferenceCache>(references_of(place.leg));
    if (place.share < 1) std::ranges::copy(references_of(film_.path().start_of(place.leg)), std::back_inserter(*all));
    return all;
}

std::vector<WeightedScene> FilmRenderer::scenes_at(double time) {
    for (;;) {
        SurveyedFilm::Moment moment = film_.at(time);
        if (!moment.missing) return std::move(moment.scenes);
        const FilmSurvey survey = *moment.missing;
        const FilmPlace place{survey.leg, survey.kind == FilmSurvey::Kind::keyframe ? 1.0 : 0.0};
        const Frame result = rendered(film_.scene_of(survey), film_.size_of(survey),
                                      SurveyedFilm::needs_pixels(survey) ? 1 : 0, references_for(place));
        film_.store(survey, result.scene, result.pixels);
    }
}

Frame FilmRenderer::still_of(int64_t picture) {
    const Size size = film_.path().film().size;
    const double time = shutter_.time_of_picture(picture);
    const std::vector<WeightedScene> scenes = scenes_at(time);
    const auto render = [&](const Scene& scene) {
        return rendered(scene, size, samples_.still, references_for(film_.path().place_at(time)));
    };
    if (scenes.size() == 1) {
        if (film_.path().place_at(time).share < 1) return render(scenes[0].scene);
        if (!last_still_.memory || last_still_.scene != scenes[0].scene) last_still_ = render(scenes[0].scene);
        return copy_of(last_still_, size);
    }
    for (const WeightedScene& each : scenes) mixer_.add(render(each.scene).pixels, each.weight);
    Frame mixed = mixer_.take();
    mixed.scene = std::ranges::max_element(scenes, {}, &WeightedScene::weight)->scene;
    return mixed;
}

double FilmRenderer::still_weight(const Shot& shot, int64_t picture) const {
    const bool wraps = film_.path().film().loop && shots_.size() > 1;
    const int64_t span = std::min(join_frames * shutter_.pictures_a_frame(), (shot.end - shot.first) / 4);
    const int64_t after = shot.first > 0 || wraps ? picture - shot.first : span;
    const int64_t before = shot.end < shutter_.picture_count() || wraps ? shot.end - 1 - picture : span;
    return std::max(1 - static_cast<double>(std::min(after, before) + 1) / static_cast<double>(span + 1), 0.0);
}

int64_t FilmRenderer::render_from_map(const Shot& shot, int64_t first, int64_t end, const Deliver& deliver) {
    const Size size = film_.path().film().size;
    const size_t key = shot.pole.value();
    if (std::exchange(map_pole_, key) != key) map_references_ = std::make_shared<ReferenceCache>();
    std::vector<Scene> frames;
    for (int64_t picture = first; picture < end; ++picture)
        frames.push_back(scenes_at(shutter_.time_of_picture(picture))[0].scene);
    Scene pole = frames.front();
    pole.view = film_.path().film().keyframes[key].scene.view;
    pole.iterations = film_.path().film().keyframes[key].scene.iterations;

    const auto drawn = std::make_shared<BoundedQueue<Array<Pixel>>>(2);
    const auto job = engine_->submit_map({pole, frames, size, samples_.map, video_priority,
                                          [drawn](Array<Pixel> pixels) { drawn->push(std::move(pixels)); },
                                          [drawn] { return drawn->has_room(); }, map_references_});
    const std::unique_ptr<JobHandle, void (*)(JobHandle*)> canceller(job.get(),
                                                                     [](JobHandle* left) { left->cancel(); });
    for (int64_t picture = first; picture < end;) {
        if (stop_.stop_requested()) throw Cancelled();
        const bool has_ended = is_ready(job->result);
        std::optional<Array<Pixel>> pixels = drawn->pop(job_poll);
        *orbit_steps_ = job->orbit_steps.load();
        if (!pixels && has_ended) return lower_samples_after(*job, picture);
        if (!pixels) continue;
        engine_->wake();
        const std::span<Pixel> own(pixels->get(), size.area());
        Frame frame{std::move(*pixels), own};
        if (const double weight = still_weight(shot, picture); weight > 0) {
            mixer_.add(frame.pixels, 1 - weight);
            mixer_.add(still_of(picture).pixels, weight);
            frame = mixer_.take();
        }
        frame.scene = std::move(frames[picture++ - first]);
        deliver(std::move(frame));
    }
    await(*job);
    return end;
}

// A small card gets fewer samples than usual, rather than no video.
int64_t FilmRenderer::lower_samples_after(JobHandle& failed, int64_t picture) {
    try {
        await(failed);
    } catch (const OutOfMemory&) {
        if (!may_lower_samples_ || samples_.map == 1) throw;
        samples_.map /= 2;
        map_pole_.reset();
    }
    return picture;
}

void FilmRenderer::render(int64_t first, int64_t end, const Deliver& deliver) {
    for (const Shot& shot : shots_) {
        const int64_t last = std::min(end, shot.end);
        for (int64_t next = std::max(first, shot.first); next < last;) {
            if (shot.pole) {
                next = render_from_map(shot, next, std::min(next + pictures_a_map_job, last), deliver);
            } else {
                deliver(still_of(next++));
            }
        }
    }
}

}  // namespace hadal
