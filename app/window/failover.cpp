#include "app/window/failover.hpp"

#include "app/features/report.hpp"
#include "app/platform/held_interrupts.hpp"
#include "app/window/application.hpp"
#include "app/window/watched_backend.hpp"

namespace hadal {
namespace {

// Returns why the device failed, or nothing once the window has been closed.
std::optional<std::string> run_until_failure(Application& application, const WatchedBackend& watched) {
    try {
        while (!application.closing()) {
            application.step(application.wait());
            if (auto failure = watched.failure()) return failure;
        }
        return std::nullopt;
    } catch (const CudaError& error) {
        return watched.failure().value_or(error.what());
    }
}

}  // namespace

void run_with_failover(Window& window, OpenBackend device, ExplorerOptions options) {
    auto wrapper = std::make_unique<WatchedBackend>(std::move(device.backend));
    const WatchedBackend& watched = *wrapper;
    device.backend = std::move(wrapper);

    std::optional<Application> application;
    std::optional<std::string> failure;
    try {
        application.emplace(window, std::move(device), options);
        failure = run_until_failure(*application, watched);
    } catch (const CudaError& error) {
        if (options.engine.backend == BackendChoice::cuda || options.engine.device) throw;
        failure = error.what();
    }

    if (failure) {
        const std::string notice = "Going on with the CPU. " + *failure;
        log_line(notice);
        std::optional<Handover> handover;
        if (application) {
            application->finish();
            handover = application->handover();
            options.scene = application->workspace().scene();
            options.notice.clear();
            if (options.recall == Recall::last_view) options.recall = Recall::settings;
        }
        OpenBackend cpu = open_backend(BackendChoice::cpu);
        cpu.why_not_cuda = *failure;
        application.emplace(window, std::move(cpu), options);
        if (handover) application->take_over(std::move(*handover));
        application->tell({Tone::failure, notice});
        while (!application->closing()) application->step(application->wait());
    }
    window.hide();
    application->finish();
}

void run_explorer(const ExplorerOptions& options) {
    const HeldInterrupts held;  // a feature quits when one comes
    Window window(options.size);
    run_with_failover(window, open_for_window(options.engine), options);
}

}  // namespace hadal
