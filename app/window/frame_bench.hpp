// Measures how quickly the real window answers the wheel while the engine iterates flat out.
#pragma once

#include <string>
#include <vector>

#include "app/backend_choice.hpp"
#include "app/window/frame_report.hpp"
#include "render/scene/scene.hpp"

namespace hadal {

struct FrameBenchOptions {
    Scene scene;
    Size size{1920, 1080};
    EngineOptions engine;
    int frames = 600;
    double doublings_per_second = 2;
};

struct FrameBench {
    std::string device;
    std::string route;  // the way of presenting
    std::vector<FrameReport> frames;
};

// Opens the window and waits for the first picture. Then it turns the wheel every frame, off centre, in for a second
// and out for a second, so that the view never rests and stays near the scene. Closing the window ends it early.
FrameBench bench_frames(const FrameBenchOptions& options);

}  // namespace hadal
