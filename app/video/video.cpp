#include "app/video/video.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "app/video/captions.hpp"
#include "render/film/shots.hpp"
#include "render/io/film/film_file.hpp"
#include "render/jobs/requests.hpp"
#include "render/paint/map_layout.hpp"

namespace hadal {
namespace {

constexpr int usual_still_samples = 16;

void require(bool holds, const std::string& rule) {
    if (!holds) throw InputError(rule);
}

bool zooms(const Film& film) {
    const FilmPath path(film);
    return std::ranges::any_of(path.legs(),
                               [](const Leg& leg) { return leg.travels() && !reads_view(leg.to().scene.formula); });
}

// The most that leave the map about 4 GB.
int usual_map_samples(Size size) {
    const double diagonal = std::hypot(size.width, size.height);
    return diagonal <= 3000 ? 4 : (diagonal <= 4700 ? 2 : 1);
}

// One that only holds or turns does too.
bool uses_a_map(const Film& film) {
    const int frames = frame_count(film);
    const auto time_of = [&](int64_t frame) { return static_cast<double>(frame) / film.fps; };
    return std::ranges::any_of(shots_of(FilmPath(film), frames, time_of),
                               [](const Shot& shot) { return shot.pole.has_value(); });
}

void require_room_for_maps(const Video& video) {
    const int samples = sample_counts(video).map;
    for (const Keyframe& key : video.film.keyframes) {
        const size_t bytes = map_bytes(key.scene, video.film.size, samples);
        require(
            bytes <= max_map_bytes,
            fmt::format("this video needs {:.1f} GiB of memory, and one may take at most {}; choose a smaller size or "
                        "fewer samples",
                        std::ceil(static_cast<double>(bytes) * 0x1p-30 * 10) / 10, max_map_bytes >> 30U));
    }
}

}  // namespace

void require_frames(double seconds, int fps) {
    const double frames = std::round(seconds * fps);
    require(frames >= 2 && frames <= max_frames,
            fmt::format("a video has 2 to {} frames, which {} seconds at {} a second do not make", max_frames, seconds,
                        fps));
}

void validate(const Video& video) {
    const Film& film = video.film;
    require(!film.keyframes.empty(), "the film has no keyframes");
    validate(film);
    require_frames(duration(film), film.fps);
    for (size_t i = 0; i < film.keyframes.size(); ++i)
        with_context(fmt::format("keyframe {}", i + 1), [&] { require_letters(film.keyframes[i].title); });
    const bool is_zoom = zooms(film);
    const int most_samples = is_zoom ? max_map_samples : max_samples;
    require(video.samples.value_or(1) >= 1 && video.samples.value_or(1) <= most_samples,
            fmt::format("this kind of video takes 1 to {} samples", most_samples));
    if (is_zoom || uses_a_map(film)) require_room_for_maps(video);
}

int frame_count(const Film& film) { return static_cast<int>(std::round(duration(film) * film.fps)); }

int usual_samples(const Film& film) { return zooms(film) ? usual_map_samples(film.size) : usual_still_samples; }

SampleCounts sample_counts(const Video& video) {
    const int samples = video.samples ? *video.samples : usual_samples(video.film);
    if (zooms(video.film)) return {samples, std::max(4 * samples, usual_still_samples)};
    return {std::clamp(samples / 4, 1, usual_map_samples(video.film.size)), samples};
}

// Enough pictures that the corners move by about three pixels from one to the next.
Shutter::Shutter(const FilmPath& path)
    : duration_(path.duration()), frames_(frame_count(path.film())), intervals_(frames_ - (path.film().loop ? 0 : 1)) {
    const Film& film = path.film();
    const double pixels = path.top_speed() / film.fps / 2 * std::hypot(film.size.width, film.size.height) / 2;
    if (film.motion_blur) pictures_ = static_cast<int>(std::clamp(pixels / 3, 5.0, 25.0)) | 1;
}

double Shutter::time_of_frame(int64_t frame) const { return duration_ * (static_cast<double>(frame) / intervals_); }

double Shutter::time_of_picture(int64_t picture) const {
    const int64_t from_middle = picture % pictures_ - pictures_ / 2;
    const double shift = duration_ / intervals_ / 2 * static_cast<double>(from_middle) / pictures_;
    return std::clamp(time_of_frame(picture / pictures_) + shift, 0.0, duration_);
}

// The audio is added only as the segments are joined.
std::string describe(const Video& video) {
    Film film = video.film;
    film.audio.clear();
    film.audio_start = 0;
    return fmt::format("# Samples: {}\n# Codec: {}{}\n{}", video.samples.value_or(usual_samples(film)),
                       video.codec != nullptr ? video.codec->name : "none", video.nvenc ? ", by NVENC" : "",
                       film_to_toml(film));
}

std::vector<FrameRange> segments_of(const Video& video) {
    // Each costs a key frame and a start of ffmpeg, but even a short video has enough to share out. None is a stub:
    // the encoder times one or two frames without its usual delay, and they would not join evenly.
    const int64_t frames = frame_count(video.film);
    const int64_t count = std::max<int64_t>(frames / std::clamp<int64_t>(frames / 16, 4, 120), 1);
    std::vector<FrameRange> segments(count);
    for (int64_t i = 0; i < count; ++i) {
        segments[i] = {static_cast<int>(frames * i / count), static_cast<int>(frames * (i + 1) / count)};
    }
    return segments;
}

}  // namespace hadal
