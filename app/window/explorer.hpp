#pragma once

#include <filesystem>
#include <optional>

#include "app/backend_choice.hpp"
#include "app/features/session_restore.hpp"
#include "render/scene/scene.hpp"

namespace hadal {

struct ExplorerOptions {
    Scene scene;
    std::optional<Size> size;              // in pixels; without one, a size that suits the monitor
    std::filesystem::path screenshot_dir;  // empty: the user's Pictures folder
    EngineOptions engine;
    SessionRestore restore = SessionRestore::nothing;
    std::string notice{};                         // shown at the start, such as what the scene's file left out
    std::filesystem::path file_to_open{};         // at the start: a film, or one with entries to choose from
    std::optional<std::string> device_failure{};  // why an earlier process gave up: the CPU is used, and this is told
    bool starts_at_home = false;  // no view was asked for, so the whole set goes where the panels leave room
};

// Opens the window and returns when it is closed. With no display it throws, pointing to `hadal render`.
void run_explorer(const ExplorerOptions& options);

}  // namespace hadal
