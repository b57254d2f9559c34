#include "app/video/frame_source.hpp"

#include <algorithm>

#include "app/video/captions.hpp"
#include "app/video/film_renderer.hpp"

namespace hadal {
namespace {

constexpr size_t queued_bytes = size_t{256} << 20;

// A map that is not broken up iterates each scale once.
std::vector<FrameRange> merged(const std::vector<FrameRange>& ranges) {
    std::vector<FrameRange> runs;
    for (const FrameRange& range : ranges) {
        if (runs.empty() || runs.back().end != range.first) runs.push_back(range);
        runs.back().end = range.end;
    }
    return runs;
}

// Makes frames of pictures.
class FrameFinisher {
public:
    FrameFinisher(const Film& film, const Shutter& shutter, int first_frame)
        : film_(film), shutter_(shutter), blur_(film.size), frame_(first_frame) {}

    // The frame, if this is its last picture.
    std::optional<Frame> add(Frame picture) {
        if (const int pictures = shutter_.pictures_a_frame(); pictures > 1) {
            blur_.add(picture.pixels, 1.0 / pictures);
            if (added_++ == pictures / 2) middle_ = std::move(picture.scene);
            if (added_ < pictures) return std::nullopt;
            added_ = 0;
            picture = blur_.take();
            picture.scene = std::move(middle_);
        }
        for (const Caption& caption : captions_at(film_, shutter_.time_of_frame(frame_++), picture.scene.view)) {
            CaptionImage& image = caption.kind == Caption::Kind::title ? title_ : counter_;
            image.update(caption, film_.size);
            image.lay_over(picture.pixels, caption.opacity);
        }
        return picture;
    }

private:
    const Film& film_;
    const Shutter& shutter_;
    LightSum blur_;
    int frame_;
    int added_ = 0;
    Scene middle_;
    CaptionImage title_;
    CaptionImage counter_;
};

}  // namespace

FrameSource::FrameSource(Engine& engine, Video video, std::vector<FrameRange> wanted, std::atomic<double>& orbit_steps)
    : video_(std::move(video)),
      wanted_(std::move(wanted)),
      queue_(std::clamp<size_t>(queued_bytes / (video_.film.size.area() * sizeof(Pixel)), 2, 16)),
      renderer_([this, &engine, &orbit_steps](const std::stop_token& stop) { render(engine, orbit_steps, stop); }) {}

std::optional<Frame> FrameSource::take() { return queue_.pop(std::chrono::milliseconds(50)); }

void FrameSource::render(Engine& engine, std::atomic<double>& orbit_steps, const std::stop_token& stop) try {
    FilmRenderer renderer(engine, video_, orbit_steps, stop);
    const int64_t pictures = renderer.shutter().pictures_a_frame();
    for (const FrameRange& run : merged(wanted_)) {
        FrameFinisher finisher(video_.film, renderer.shutter(), run.first);
        renderer.render(run.first * pictures, run.end * pictures, [&](Frame picture) {
            std::optional<Frame> frame = finisher.add(std::move(picture));
            if (!frame) return;
            queue_.await_room(stop);
            if (stop.stop_requested()) throw Cancelled();
            queue_.push(std::move(*frame));
        });
    }
} catch (...) {
    queue_.fail(std::current_exception());
    throw;
}

}  // namespace hadal
