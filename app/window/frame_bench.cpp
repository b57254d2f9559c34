#include "app/window/frame_bench.hpp"

#include <array>
#include <cmath>

#include "app/window/application.hpp"

namespace hadal {
namespace {

constexpr int warm_up_frames = 10;

void await_first_picture(Application& application) {
    const Picture& picture = application.vitals().picture;
    while (picture.fields.empty() && !application.closing()) {
        application.step(application.wait());
        if (!picture.error.empty()) throw std::runtime_error(picture.error);
    }
}

}  // namespace

FrameBench bench_frames(const FrameBenchOptions& options) {
    Application application({options.scene, options.size, {}, options.engine});
    await_first_picture(application);

    std::vector<FrameReport> frames;
    const Vec2 anchor{options.size.width * 0.6, options.size.height * 0.45};
    const double start = Window::now();
    double last = start;
    for (int frame = -warm_up_frames; frame < options.frames && !application.closing(); ++frame) {
        const double now = Window::now();
        const double direction = std::fmod(now - start, 2) < 1 ? 1 : -1;
        const double notches = direction * (now - last) * options.doublings_per_second / Camera::doublings_per_notch;
        last = now;
        const FrameReport report =
            application.step(std::array{Event{now, PointerMoved{anchor}}, Event{now, Scrolled{notches}}});
        if (frame >= 0) frames.push_back(report);
        application.wait();
    }
    return {application.vitals().device, application.vitals().route, std::move(frames)};
}

}  // namespace hadal
