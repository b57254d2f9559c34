#include "app/window/failover/failover.hpp"

#include <cstdlib>

#include "app/platform/held_interrupts.hpp"
#include "app/platform/log.hpp"
#include "app/window/application.hpp"
#include "app/window/failover/stall_guard.hpp"
#include "app/window/failover/watched_backend.hpp"

namespace hadal {
namespace {

// Returns why the device failed, or nothing once the window has been closed.
std::optional<std::string> run_until_failure(Application& application, const WatchedBackend& watched,
                                             StallGuard& guard) {
    try {
        while (!application.closing() && !watched.failure()) {
            guard.note(application.workspace(), application.status());
            application.step(application.wait());
        }
    } catch (const DeviceError& error) {
        return watched.failure().value_or(error.what());
    }
    return watched.failure();
}

// Replaces `application`, if there is one, by one on the CPU that has drawn its first frame.
void hand_over(std::optional<Application>& application, Window& window, ExplorerOptions options,
               const std::string& failure) {
    const std::string notice = "Going on with the CPU. " + failure;
    log_line(notice);
    std::optional<Handover> handover;
    if (application) {
        application->finish();
        handover = application->handover();
        options.scene = application->workspace().scene_in_frame();
        options.starts_at_home = false;
        options.notice.clear();
        options.file_to_open.clear();
        if (options.restore == SessionRestore::last_view) options.restore = SessionRestore::settings;
    }
    OpenBackend cpu = open_backend(BackendChoice::cpu);
    cpu.why_not_gpu = failure;
    application.emplace(window, std::move(cpu), options);
    if (handover) application->take_over(std::move(*handover));
    application->tell({Tone::failure, notice});
    application->step({});
}

void run_to_the_end(Application& application, Window& window) {
    while (!application.closing()) application.step(application.wait());
    window.hide();
    application.finish();
}

}  // namespace

void run_with_failover(Window& window, OpenBackend device, const ExplorerOptions& options) {
    StallGuard guard(options);
    auto wrapper = std::make_unique<WatchedBackend>(std::move(device.backend),
                                                    [&](const std::string& failure) { guard.arm(failure); });
    const WatchedBackend& watched = *wrapper;
    device.backend = std::move(wrapper);

    std::optional<Application> application;
    std::optional<std::string> failure;
    try {
        application.emplace(window, std::move(device), options);
        failure = run_until_failure(*application, watched, guard);
    } catch (const DeviceError& error) {
        if (options.engine.backend == BackendChoice::cuda || options.engine.device) throw;
        failure = error.what();
    }

    const bool handing_over = failure && !(application && application->closing());
    if (handing_over) {
        if (application) guard.note(application->workspace(), application->status());
        guard.arm(*failure);
        hand_over(application, window, options, *failure);
    }
    guard.disarm();
    run_to_the_end(*application, window);
    // A failure while quitting: all is saved that can be, and releasing OpenGL might never return.
    if (!handing_over && watched.failure()) std::_Exit(1);
}

void run_explorer(const ExplorerOptions& options) {
    const HeldInterrupts held;  // a feature quits when one comes
    Window window(options.size);
    if (options.device_failure) {
        std::optional<Application> application;
        hand_over(application, window, options, *options.device_failure);
        run_to_the_end(*application, window);
    } else {
        run_with_failover(window, open_for_window(options.engine), options);
    }
}

}  // namespace hadal
