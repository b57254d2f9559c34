#include "app/bench/frame_bench.hpp"

#include <GLFW/glfw3.h>

#include <array>
#include <cmath>

#include "app/window/application.hpp"
#include "render/io/film/film_file.hpp"
#include "render/io/scene/looks.hpp"

namespace hadal {
namespace {

void require_running(const Application& application) {
    if (const std::string& error = application.status().error; !error.empty()) throw std::runtime_error(error);
    if (application.closing()) throw std::runtime_error("the window was closed before the benchmark ended");
}

// Input is dropped, so that the user cannot change what is measured.
void draw_until(Application& application, bool (*done)(const Picture&)) {
    while (!done(application.status().picture)) {
        application.wait();
        application.step({});
        require_running(application);
    }
}

void await_next_frame(double last_start) {
    const double due = last_start + 1 / Dive::frames_per_second;
    while (Window::now() < due) Window::wait(due - Window::now());
}

}  // namespace

FrameBench bench_latency(const Scene& scene, Size size, EngineOptions engine) {
    constexpr int warm_up_frames = 10;
    constexpr int timed_frames = 600;
    constexpr double doublings_per_second = 2;
    Window window(size);
    Application application(window, open_for_window(engine), {scene, size, {}, engine});
    draw_until(application, [](const Picture& picture) { return !picture.fields.empty(); });

    std::vector<FrameReport> frames;
    const Vec2 anchor{size.width * 0.6, size.height * 0.45};
    const double start = Window::now();
    double last = start;
    for (int frame = -warm_up_frames; frame < timed_frames && !application.closing(); ++frame) {
        const double now = Window::now();
        const double direction = std::fmod(now - start, 2) < 1 ? 1 : -1;
        const double notches = direction * (now - last) * doublings_per_second / Camera::doublings_per_notch;
        last = now;
        const FrameReport report =
            application.step(std::array{Event{now, PointerMoved{anchor}}, Event{now, Scrolled{notches}}});
        if (frame >= 0) frames.push_back(report);
        application.wait();
    }
    return {application.status().device, application.status().route, std::move(frames)};
}

DiveBench bench_dive(const Scene& destination, const DiveSpan& span, Size size, EngineOptions engine) {
    Dive dive(destination, span);
    const Scene first{dive.first_view(size), destination.formula, {}, destination.look};
    Window window(size);
    Application application(window, open_for_window(engine), {first, size, {}, engine});
    draw_until(application, [](const Picture& picture) { return picture.settled; });

    std::vector<FrameReport> frames;
    double first_start = 0;
    double start = 0;
    const auto steer = [&](Workspace& workspace, double now) {
        start = now;
        if (frames.empty()) first_start = now;
        dive.steer(workspace, now);
    };
    while (true) {
        frames.push_back(application.step({}, steer));
        require_running(application);
        if (dive.arrived()) break;
        application.wait();
        await_next_frame(start);
    }
    const Status& status = application.status();
    return {.timing = {status.device, status.route, std::move(frames)},
            .seconds = start - first_start,
            .first_view = first.view,
            .last_view = application.workspace().scene().view,
            .size = application.workspace().size(),
            .limit = status.picture.limit};
}

PreviewBench bench_preview(const std::filesystem::path& path, Size size, EngineOptions engine) {
    const std::optional<Film> film = open_film(path);
    if (!film || duration(*film) == 0) throw InputError(path.string() + " is no film that can be played");
    Window window(size);
    Application application(
        window, open_for_window(engine),
        {.scene = default_scene(), .size = size, .screenshot_dir = {}, .engine = engine, .file_to_open = path});
    while (application.workspace().film().keyframes.empty() || !application.status().picture.settled) {
        application.step({});
        require_running(application);
    }

    std::vector<Event> events{{Window::now(), KeyChanged{GLFW_KEY_SPACE, GLFW_KEY_SPACE, 0, 0, true}}};
    std::vector<FrameReport> frames;
    const double end = Window::now() + duration(*film);
    for (double start = Window::now(); start < end; start = Window::now()) {
        frames.push_back(application.step(std::exchange(events, {})));
        require_running(application);
        await_next_frame(start);
    }
    return {{application.status().device, application.status().route, std::move(frames)}, duration(*film)};
}

}  // namespace hadal
