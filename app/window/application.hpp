// The explorer: ties the window, the engine and the panels together, one frame at a time. It belongs to the main
// thread.
#pragma once

#include "app/window/explorer.hpp"
#include "app/window/frame_report.hpp"
#include "app/window/held_error.hpp"
#include "app/window/input_router.hpp"
#include "app/window/panels.hpp"
#include "app/window/presenter.hpp"
#include "app/window/range_easing.hpp"
#include "app/window/window.hpp"

namespace hadal {

// What an application leaves, beside its scene, to the one that takes over its window.
struct Handover {
    History history;
    Layout layout;
    Toasts toasts;
    std::shared_ptr<const Film> film;
};

class Application {
public:
    // `window` outlives the application.
    Application(Window& window, OpenBackend device, const ExplorerOptions& options);

    // Sleeps until a frame is due, which is never while all is settled, and returns the input that came meanwhile.
    std::vector<Event> wait();
    // Acts on the workspace after the input, and is told the time to which the frame will advance it.
    using Steer = std::function<void(Workspace&, double)>;
    // Takes the input and draws one frame.
    FrameReport step(std::span<const Event> events, const Steer& steer = {});
    [[nodiscard]] bool closing() const { return window_.closing(); }
    // Waits for the screenshots, posters and stored files in progress.
    void finish() { features_.finish(); }

    void tell(Message message);
    [[nodiscard]] Handover handover();
    void take_over(Handover handover);

    [[nodiscard]] const Status& status() const { return status_; }
    [[nodiscard]] const Workspace& workspace() const { return workspace_; }

private:
    Services services();
    Scene exact_scene();
    void fit_gui();
    // Tells the engine what to show, and fetches what it has.
    void sync_engine();
    void show_scene();
    void follow_range();
    // Whether the screen's automatic range may differ from the picture's own for good. Status then has the screen's.
    [[nodiscard]] bool holds_range() const;
    Scene scene_to_paint();
    Painted draw();
    void note_route();
    // Seconds until the window would look different, if nothing happens.
    [[nodiscard]] double still_for();

    Window& window_;
    UserFolders folders_;
    OpenBackend device_;
    Engine engine_;
    Presenter presenter_;
    Workspace workspace_;
    Status status_;
    RangeEasing range_;
    HeldError error_;
    FeatureSet features_;
    Panels panels_;
    std::unique_ptr<Gui> gui_;
    InputRouter router_;

    bool starts_at_home_;
    uint64_t departures_ = 0;  // the workspace's, when the range was last followed
    double refresh_period_ = Window::refresh_period();
    double next_frame_ = 0;  // no frame starts before this time
    bool frame_owed_ = true;
};

}  // namespace hadal
