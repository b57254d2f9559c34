// Measures the real window's frames, under the wheel or a film, while the engine iterates flat out.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "app/backend_choice.hpp"
#include "app/bench/dive.hpp"
#include "app/window/frame_report.hpp"
#include "render/scene/scene.hpp"

namespace hadal {

struct FrameBench {
    std::string device;
    std::string route;  // the way of presenting
    std::vector<FrameReport> frames;
};

// Opens the window and waits for the first picture. Then it turns the wheel every frame, off centre, in for a second
// and out for a second, so that the view never rests and stays near the scene. Closing the window ends it early.
FrameBench bench_latency(const Scene& scene, Size size, EngineOptions engine);

struct DiveBench {
    FrameBench timing;
    double seconds = 0;  // from the start of the first frame to the start of the last
    View first_view;
    View last_view;
    Size size;           // of the last frame
    uint64_t limit = 0;  // the automatic limit of the newest Field in the last frame
};

// Opens the window at the dive's first view and lets that settle. Then it dives with automatic iterations, starting no
// frame sooner than a 60 Hz display would. Throws if the window is closed on the way, or the engine fails.
DiveBench bench_dive(const Scene& destination, const DiveSpan& span, Size size, EngineOptions engine);

struct PreviewBench {
    FrameBench timing;
    double seconds = 0;
};

// Opens a film's file in the window, lets its first keyframe settle, and plays it once, paced like a dive.
PreviewBench bench_preview(const std::filesystem::path& path, Size size, EngineOptions engine);

}  // namespace hadal
