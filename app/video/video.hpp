// Everything that decides a video's frames, as plain values.
#pragma once

#include "app/video/seed_path.hpp"

namespace hadal {

constexpr int max_video_side = 8192;
constexpr int max_fps = 240;
constexpr int max_frames = 10'000'000;
constexpr int max_dive_samples = 16;
constexpr size_t max_dive_bytes = size_t{16} << 30U;  // as dive_bytes counts them
constexpr double max_turn = 1e6;                      // degrees, either way

struct Video {
    Scene scene;  // where a dive ends, or what is shown while the seed moves
    Size size{1920, 1080};
    double seconds = 30;
    int fps = 60;
    double turn = 0;                 // degrees that the picture turns on the way
    std::optional<int> samples;      // a pixel; without it, what suits the kind of video
    std::optional<SeedPath> motion;  // without it, the video is a dive from home
};

// From `first` to before `end`.
struct FrameRange {
    int first = 0;
    int end = 0;
    [[nodiscard]] int count() const { return end - first; }
};

// Throws InputError, naming the value, if the video is past a limit or shows no motion.
void validate(const Video& video);

// False for a dive whose frames are all drawn from one exponential map.
bool is_drawn_frame_by_frame(const Video& video);
int frame_count(const Video& video);
int sample_count(const Video& video);
// What one frame shows. Automatic values are as the video's scene has them.
Scene scene_at(const Video& video, int frame);
// A scene file, with the settings in comments above it. Equal texts mean equal frames.
std::string describe(const Video& video);

// The stretches of frames that are encoded, kept and shared out whole. They depend on nothing but the video.
std::vector<FrameRange> segments_of(const Video& video);

}  // namespace hadal
