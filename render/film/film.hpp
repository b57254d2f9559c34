// A film: scenes as keyframes, and how it moves between them. Plain values. See docs/videos.md.
#pragma once

#include "render/scene/scene.hpp"

namespace hadal {

constexpr int max_keyframes = 1000;
constexpr int max_film_side = 8192;
constexpr int max_fps = 240;
constexpr int max_frames = 10'000'000;
constexpr double max_turn = 1e6;     // degrees, either way
constexpr double max_cycling = 100;  // turns a second, either way
constexpr size_t max_title_bytes = 1000;

// How a keyframe is reached.
enum class Easing : uint8_t {
    flow,    // without stopping, if there is no hold and the next leg goes on the same way
    ease,    // it comes to rest
    linear,  // at one speed throughout
    cut,     // the keyframe before stays until the last moment
};

// A leg is the way to a keyframe from the one before. The first keyframe has one only in a loop, from the last.
struct Keyframe {
    Scene scene;
    double seconds = 5;  // of the leg
    double hold = 0;     // seconds at the keyframe
    Easing easing = Easing::flow;
    double turn = 0;   // the leg turns anticlockwise by as near to so many degrees as the two scenes allow
    Decimal circle{};  // the radius of a circle that the Julia seed goes round on the leg, from its right side
    std::string title{};
    bool operator==(const Keyframe&) const = default;
};

struct Film {
    std::vector<Keyframe> keyframes{};
    Size size{1920, 1080};
    int fps = 60;
    bool loop = false;
    bool adaptive_pace = false;  // slower where the picture is rich
    bool depth_counter = false;
    bool motion_blur = false;
    double cycling = 0;      // turns of the gradients a second
    double turn = 0;         // degrees over the whole film, evenly, and on top of the keyframes' own
    std::string audio{};     // a file's whole path
    double audio_start = 0;  // seconds into that file
    bool operator==(const Film&) const = default;
};

// In seconds.
double duration(const Film& film);
// When each keyframe is reached, and then the duration.
std::vector<double> arrivals(const Film& film);
// Makes every leg and hold longer or shorter by the same factor.
void set_duration(Film& film, double seconds);

// Throws InputError, naming the keyframe and the value, if one is past a limit. A film may still be empty or too short.
void validate(const Film& film);

}  // namespace hadal
