#include "app/video/video.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "render/io/scene/formula_library.hpp"
#include "render/io/scene/scene_file.hpp"
#include "render/jobs/requests.hpp"
#include "render/paint/map_layout.hpp"
#include "render/scene/dive_path.hpp"

namespace hadal {
namespace {

constexpr int usual_frame_samples = 16;

void require(bool holds, const std::string& rule) {
    if (!holds) throw InputError(rule);
}

void require_room_for_dive(const Video& video) {
    const size_t bytes = dive_bytes(video.scene, video.size, sample_count(video), library_home(video.scene.formula));
    require(bytes <= max_dive_bytes,
            fmt::format("this dive needs {:.1f} GiB of memory, and one may take at most {}; choose a smaller size or "
                        "fewer samples",
                        std::ceil(static_cast<double>(bytes) * 0x1p-30 * 10) / 10, max_dive_bytes >> 30U));
}

}  // namespace

void validate(const Video& video) {
    const auto [shorter, longer] = std::minmax(video.size.width, video.size.height);
    require(shorter >= 1 && longer <= max_video_side, fmt::format("a video has 1 to {} pixels a side", max_video_side));
    require(video.fps >= 1 && video.fps <= max_fps, fmt::format("a video has 1 to {} frames a second", max_fps));
    const double frames = std::round(video.seconds * video.fps);
    require(frames >= 2 && frames <= max_frames,
            fmt::format("a video has 2 to {} frames, which {} seconds at {} a second do not make", max_frames,
                        video.seconds, video.fps));
    require(std::abs(video.turn) <= max_turn, fmt::format("a video turns by at most {} degrees", max_turn));
    const int most_samples = is_drawn_frame_by_frame(video) ? max_samples : max_dive_samples;
    require(sample_count(video) >= 1 && sample_count(video) <= most_samples,
            fmt::format("this kind of video takes 1 to {} samples", most_samples));
    if (video.motion) validate(*video.motion);
    validate(scene_at(video, 0));
    if (!is_drawn_frame_by_frame(video)) require_room_for_dive(video);
}

// A formula that reads the view is another fractal in each frame.
bool is_drawn_frame_by_frame(const Video& video) {
    const std::optional<TypedFormula>& typed = video.scene.formula.typed;
    return video.motion || (typed && (typed->reads_screen() || typed->reads_limit()));
}

int frame_count(const Video& video) { return static_cast<int>(std::round(video.seconds * video.fps)); }

int sample_count(const Video& video) {
    return video.samples.value_or(is_drawn_frame_by_frame(video) ? usual_frame_samples : 1);
}

Scene scene_at(const Video& video, int frame) {
    Scene scene = video.scene;
    const int frames = frame_count(video);
    if (!video.motion) {
        scene.view = DivePath(scene, frames, video.turn, library_home(scene.formula)).view(frame);
        return scene;
    }
    scene.formula.julia = seed_at(*video.motion, frame, frames);
    const double turned = video.turn * frame / frames;
    scene.view.rotation -= turned;
    if (scene.view.stretch.factor != 1) scene.view.stretch.angle += turned;
    return scene;
}

std::string describe(const Video& video) {
    return fmt::format("# Motion: {}\n# Size: {}x{}\n# Frames: {}, {} a second\n# Turn: {}\n# Samples: {}\n{}",
                       video.motion ? describe(*video.motion) : "a dive from upright home", video.size.width,
                       video.size.height, frame_count(video), video.fps, video.turn, sample_count(video),
                       scene_to_toml(video.scene));
}

std::vector<FrameRange> segments_of(const Video& video) {
    // Each costs a key frame and a start of ffmpeg, but even a short video has enough to share out. None is a stub:
    // the encoder times one or two frames without its usual delay, and they would not join evenly.
    const int64_t frames = frame_count(video);
    const int64_t count = std::max<int64_t>(frames / std::clamp<int64_t>(frames / 16, 4, 120), 1);
    std::vector<FrameRange> segments(count);
    for (int64_t i = 0; i < count; ++i) {
        segments[i] = {static_cast<int>(frames * i / count), static_cast<int>(frames * (i + 1) / count)};
    }
    return segments;
}

}  // namespace hadal
