// One thing that the explorer can do beyond showing the view. Every member is called on the GL thread.
#pragma once

#include <limits>
#include <memory>

#include "app/features/session_restore.hpp"
#include "app/platform/user_folders.hpp"
#include "app/ui/panel.hpp"
#include "app/workspace/commands.hpp"
#include "app/workspace/free_area.hpp"
#include "render/jobs/engine.hpp"

namespace hadal {

// What a feature works with. All of it outlives the features and panels, which may keep a copy.
struct Context {
    Workspace& workspace;
    Engine& engine;
    const Status& status;
    const UserFolders& folders;
    std::function<void()> wake;  // asks for a frame; any thread may call it
    SessionRestore restore = SessionRestore::nothing;
    std::filesystem::path file_to_open{};  // at the start, as if it were dropped on the window
};

// For Feature::still_for, in seconds.
constexpr double forever = std::numeric_limits<double>::infinity();
constexpr double progress_period = 0.1;  // while a count or a percentage is showing

class Feature {
public:
    Feature() = default;
    Feature(const Feature&) = delete;
    Feature(Feature&&) = delete;
    Feature& operator=(const Feature&) = delete;
    Feature& operator=(Feature&&) = delete;
    virtual ~Feature() = default;

    // Asked for once. They feed the keys, the menu bar and the list of controls.
    virtual std::vector<Action> actions() { return {}; }
    // Sees each event first, except keys that go down in a text field. Workspace::cursor is up to date, and empty over
    // a panel. Returning true keeps the event from the camera, the shortcuts and later features.
    virtual bool take(const Event& /*event*/) { return false; }
    // Once a frame, after the input and the camera. The time is Workspace::now. An InputError becomes a toast.
    virtual void advance() {}
    // Seconds until it needs a frame if nothing happens: 0 while it animates.
    [[nodiscard]] virtual double still_for() const { return forever; }
    // While true, as in a flight, the changes to the scene add up to one step of undo. So do those made while a mouse
    // button is down or the camera moves.
    [[nodiscard]] virtual bool in_gesture() const { return false; }
    // The scene was replaced, as by undo or a bookmark: stop changing it.
    virtual void interrupt() {}
    // Before any feature draws, takes an edge of the area for this one alone. Later features choose first.
    virtual void reserve(FreeArea& /*area*/) {}
    // Makes ImGui calls, also while the panels are hidden. It may be called several times for one frame.
    virtual void draw(const FreeArea& /*area*/) {}
    // Changes what is painted, but not the workspace's scene.
    virtual void adjust_painted(Scene& /*scene*/) const {}
    // Changes the most samples that a pixel of the view gets.
    virtual void adjust_samples(int& /*samples*/) const {}
    // Fills in what the bars show of its work.
    virtual void adjust_status(Status& /*status*/) const {}
    // The user gives up all that is being exported.
    virtual void cancel_exports() {}

    // The window has closed.
    virtual void finish() {}
};

}  // namespace hadal
