#include "app/window/failover/stall_guard.hpp"

#include <fmt/format.h>

#include <cstdlib>

#include "app/platform/log.hpp"
#include "app/platform/restart.hpp"
#include "render/io/scene/scene_file.hpp"

namespace hadal {
namespace {

constexpr std::chrono::seconds patience{5};  // handing the window over to the CPU takes under one

[[noreturn]] void restart(const ExplorerOptions& options, const std::vector<std::string>& exports) {
    log_line("The graphics driver no longer answers, so Hadal starts again.");
    std::string cause = options.device_failure.value_or("");
    for (const std::string& name : exports) cause += fmt::format(". Stopped {}. Export it again", name);
    std::vector<std::string> words{"--after-failure", cause};
    if (const auto size = options.size) {
        words.insert(words.end(), {"--size", fmt::format("{}x{}", size->width, size->height)});
    }
    if (!options.screenshot_dir.empty())
        words.insert(words.end(), {"--screenshot-dir", options.screenshot_dir.string()});
    try {
        restart_program(scene_to_toml(options.scene), words);
    } catch (const std::exception& error) {
        log_line(fmt::format("hadal: {}", error.what()));
        std::_Exit(1);
    }
}

}  // namespace

StallGuard::StallGuard(ExplorerOptions options)
    : options_(std::move(options)), watcher_([this](const std::stop_token& stop) { watch(stop); }) {}

void StallGuard::note(const Workspace& workspace, const Status& status) {
    const std::scoped_lock lock(mutex_);
    options_.scene = workspace.scene_in_frame();
    options_.size = workspace.size();
    // The device's failure ends them, and they may be gone from the status before the user has been told.
    if (!options_.device_failure) exports_ = status.exports;
}

void StallGuard::arm(const std::string& failure) {
    const std::scoped_lock lock(mutex_);
    if (!options_.device_failure) options_.device_failure = failure;
    armed_.notify_one();
}

void StallGuard::watch(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    armed_.wait(lock, stop, [&] { return options_.device_failure.has_value(); });
    armed_.wait_for(lock, stop, patience, [] { return false; });
    if (!stop.stop_requested()) restart(options_, exports_);
}

}  // namespace hadal
