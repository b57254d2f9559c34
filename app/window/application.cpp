#include "app/window/application.hpp"

#include <fmt/format.h>
#include <glad/gl.h>

#include <algorithm>
#include <limits>
#include <utility>

#include "app/platform/log.hpp"
#include "app/platform/user_folders.hpp"
#include "render/plan/field.hpp"

namespace hadal {
namespace {

constexpr double longest_rest = 0.03;  // seconds

// Fills in the automatic values that the scene leaves open.
Scene filled_in(Scene scene, uint64_t limit, const CountRange& range) {
    if (scene.iterations.limit == 0) scene.iterations.limit = limit;
    if (scene.look.range.span == 0) {
        scene.look.range = range;
        scene.look.range.automatic = true;
    }
    return scene;
}

// False after a jump that the engine has not caught up with: the range on the screen is then that of another place.
bool is_of_nearby(const Picture& picture, const View& view, Size size) {
    constexpr double most_doublings = 3;
    if (picture.fields.empty()) return false;
    const View& shown = picture.fields.back()->patch.view;
    const Vec2 offset = position_of(view, size, shown.center) - Vec2{size.width / 2.0, size.height / 2.0};
    return std::abs(log2_of(view.zoom / shown.zoom)) < most_doublings && length(offset) < size.width + size.height;
}

}  // namespace

Application::Application(Window& window, OpenBackend device, const ExplorerOptions& options)
    : window_(window),
      folders_(user_folders(options.screenshot_dir)),
      device_(std::move(device)),
      engine_(*device_.backend, options.engine.precision, Window::wake),
      presenter_(device_),
      workspace_(options.scene, services()),
      features_({workspace_, engine_, *device_.backend, status_, folders_, Window::wake, options.restore,
                 options.file_to_open}),
      panels_(features_),
      starts_at_home_(options.starts_at_home) {
    status_.device = device_.backend->name();
    if (!options.notice.empty()) tell({Tone::note, options.notice});
    window_.show();
}

Services Application::services() {
    return {.toggle_full_screen = [this] { window_.toggle_full_screen(); },
            .quit = [this] { window_.close(); },
            .cancel_exports = [this] { features_.cancel_exports(); },
            .interrupt = [this] { features_.interrupt(); },
            .exact_scene = [this] { return exact_scene(); }};
}

void Application::sync_engine() {
    // A new view erases the error of the last one, which is all that a moving view ever gets.
    error_.follow(engine_.picture(), workspace_.now());
    show_scene();
    follow_range();
    show_scene();
    status_.error = error_.follow(status_.picture, workspace_.now());
    if (status_.error.empty()) status_.error = presenter_.error();
    if (holds_range()) status_.picture.range = range_.range();
}

bool Application::holds_range() const { return workspace_.scene().look.range.span == 0 && !range_.is_fresh(); }

void Application::show_scene() {
    Scene scene = workspace_.scene();
    // The engine anti-aliases in the picture's own range unless it is given one, and begins again when it is.
    if (holds_range() && range_.range() != engine_.picture().range) scene.look.range = range_.range();
    engine_.show(scene, workspace_.size(), features_.samples());
    status_.picture = engine_.picture();
}

void Application::follow_range() {
    const bool elsewhere = std::exchange(departures_, workspace_.departures()) != workspace_.departures();
    const CountRange& given = workspace_.scene().look.range;
    if (given.span != 0) {
        range_.jump_to(given);
        // One that was fixed, and is made automatic again, should be seen to follow the picture.
        if (!given.automatic) range_.start_afresh();
        return;
    }
    if (elsewhere) range_.start_afresh();
    const bool is_final = status_.picture.progress.antialiasing > 0 && !workspace_.camera().moving();
    range_.follow(status_.picture.range, is_final, workspace_.now());
}

Scene Application::exact_scene() {
    sync_engine();
    const Picture& picture = status_.picture;
    const Scene scene = workspace_.scene_in_frame();
    // Once anti-aliasing has begun, the automatic values are final.
    if (picture.progress.antialiasing > 0) return filled_in(scene, picture.limit, picture.range);
    const bool keeps_range = holds_range() && is_of_nearby(picture, workspace_.scene().view, workspace_.size());
    return keeps_range ? filled_in(scene, 0, picture.range) : scene;
}

void Application::fit_gui() {
    const float scale = window_.scale() * static_cast<float>(workspace_.layout().text_size) / 100;
    if (gui_ && gui_->scale() == scale) return;
    gui_.reset();  // ImGui has room for one context
    gui_ = std::make_unique<Gui>(window_, scale, [this] { panels_.lay_out(workspace_, status_); });
    gui_->feed(router_.pointer());
}

Scene Application::scene_to_paint() {
    const Scene& scene = workspace_.scene();
    CountRange range = range_.range();
    // Before the first Field there is nothing to colour, and any values do.
    if (range.span == 0) range.span = 1;
    return filled_in(scene, std::max<uint64_t>(status_.picture.limit, 1), range);
}

Painted Application::draw() {
    const std::shared_ptr<void> pause = engine_.pause();
    const Painted painted =
        presenter_.update(status_.picture, features_.painted(scene_to_paint()), workspace_.size(), workspace_.now());
    presenter_.draw();
    Gui::draw();
    glFinish();
    return painted;
}

void Application::note_route() {
    if (status_.route == presenter_.route()) return;
    status_.route = presenter_.route();
    status_.route_reason = presenter_.reason();
    frame_owed_ = true;
    log_line(fmt::format("Device: {}; presenting: {}{}", status_.device, status_.route,
                         status_.route_reason.empty() ? "" : fmt::format(" ({})", status_.route_reason)));
}

FrameReport Application::step(std::span<const Event> events, const Steer& steer) {
    const double start = Window::now();
    const Size size = window_.size();
    if (size.area() > 0) workspace_.resize(size);
    fit_gui();
    router_.end_idle_step(events.empty() ? start : events.front().time, *gui_, features_, workspace_);
    gui_->begin_frame(workspace_.size());
    // Only now is it known what the panels leave.
    if (size.area() > 0 && std::exchange(starts_at_home_, false)) workspace_.frame_first_view();
    router_.route(events, *gui_, features_, workspace_);
    if (steer) steer(workspace_, start);
    workspace_.advance(start);
    features_.advance();
    features_.adjust_status(status_);
    sync_engine();
    gui_->lay_out();
    // The last lay-out may have changed what the frame was made from.
    frame_owed_ = !events.empty();
    if (size.area() == 0) return {};

    const bool could_not_paint = !presenter_.error().empty();
    const Painted painted = draw();
    if (could_not_paint && presenter_.error().empty()) frame_owed_ = true;  // to take the message away
    const double drawn = Window::now();
    window_.swap();
    note_route();
    status_.frame_ms = (drawn - start) * 1000;
    // The swap may not wait for the monitor, and drawing pauses the engine: leave it its share of the time.
    next_frame_ = std::max(start + 0.9 * refresh_period_, drawn + std::min(drawn - start, longest_rest));
    const auto& fields = status_.picture.fields;
    return {status_.frame_ms, (Window::now() - start) * 1000, painted.sharp_field_age,
            fields.empty() ? 0 : static_cast<double>(fields.back()->patch.picture.width) / size.width};
}

double Application::still_for() {
    if (window_.size().area() == 0) return std::numeric_limits<double>::infinity();
    if (frame_owed_ || workspace_.camera().moving() || range_.moving() || presenter_.fading() || gui_->wants_frames())
        return 0;
    const double seconds = std::min(workspace_.toasts().still_for(Window::now()), features_.still_for());
    const Picture& picture = status_.picture;
    const bool working =
        (!picture.settled && picture.error.empty()) || picture.progress.orbit_steps || !presenter_.error().empty();
    return working ? std::min(seconds, progress_period) : seconds;
}

std::vector<Event> Application::wait() {
    // Events can be recorded during a frame, as when the window goes full screen.
    Window::wait(window_.has_events() ? 0 : still_for());
    while (Window::now() < next_frame_) Window::wait(next_frame_ - Window::now());
    return window_.take_events();
}

void Application::tell(Message message) {
    workspace_.advance(Window::now());  // starting the device may have taken longer than a message shows
    workspace_.tell(std::move(message));
}

Handover Application::handover() {
    return {workspace_.history(), workspace_.layout(), workspace_.toasts(), workspace_.shared_film()};
}

void Application::take_over(Handover handover) {
    workspace_.history() = std::move(handover.history);
    workspace_.start_with(std::move(handover.film));
    workspace_.layout() = handover.layout;
    for (const Toast& toast : handover.toasts.showing()) tell(toast.message);
}

}  // namespace hadal
