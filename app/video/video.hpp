// Everything that decides a video's frames, as plain values.
#pragma once

#include "app/video/codecs.hpp"
#include "render/film/film_path.hpp"

namespace hadal {

constexpr int max_map_samples = 16;
constexpr size_t max_map_bytes = size_t{16} << 30U;  // as map_bytes counts them

struct Video {
    Film film;
    std::optional<int> samples{};  // a pixel; without it, usual_samples
    const Codec* codec = nullptr;  // without one, that of the file's ending
    bool nvenc = false;
};

// From `first` to before `end`.
struct FrameRange {
    int first = 0;
    int end = 0;
    [[nodiscard]] int count() const { return end - first; }
};

// Throws InputError unless these make a number of frames that a video may have.
void require_frames(double seconds, int fps);
// Throws InputError, naming the value, if the video is past a limit.
void validate(const Video& video);

int frame_count(const Film& film);
// In a film that zooms they are the samples at the corners of an exponential map. In another, the most that a pixel
// gets.
int usual_samples(const Film& film);

struct SampleCounts {
    int map = 1;
    int still = 1;
};
SampleCounts sample_counts(const Video& video);

// With motion blur, a frame is the mean of several pictures over half its time.
class Shutter {
public:
    explicit Shutter(const FilmPath& path);

    // Odd, so that one is at the frame's own time.
    [[nodiscard]] int pictures_a_frame() const { return pictures_; }
    [[nodiscard]] int64_t picture_count() const { return int64_t{frames_} * pictures_; }
    [[nodiscard]] double time_of_frame(int64_t frame) const;
    [[nodiscard]] double time_of_picture(int64_t picture) const;

private:
    double duration_;
    int frames_;
    int intervals_;  // a loop stops one frame short of its start, and another film ends on its last keyframe
    int pictures_ = 1;
};

// The film's file, with the other settings in comments above it. Equal texts mean equal segments.
std::string describe(const Video& video);

// The stretches of frames that are encoded, kept and shared out whole. They depend on nothing but the video.
std::vector<FrameRange> segments_of(const Video& video);

}  // namespace hadal
