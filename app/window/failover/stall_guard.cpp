#include "app/window/failover/stall_guard.hpp"

#include <fmt/format.h>

#include <cstdlib>

#include "app/platform/log.hpp"
#include "app/platform/restart.hpp"
#include "render/io/scene/scene_file.hpp"

namespace hadal {
namespace {

constexpr std::chrono::seconds patience{5};  // handing the window over to the CPU takes under one

[[noreturn]] void restart(const ExplorerOptions& options) {
    log_line("The graphics driver no longer answers, so Hadal starts again.");
    std::vector<std::string> words{"--after-failure", *options.device_failure};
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

void StallGuard::note(const Scene& scene, Size size) {
    const std::scoped_lock lock(mutex_);
    if (scene != options_.scene) options_.scene = scene;
    if (size.area() > 0) options_.size = size;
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
    if (!stop.stop_requested()) restart(options_);
}

}  // namespace hadal
