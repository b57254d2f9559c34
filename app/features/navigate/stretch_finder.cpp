#include "app/features/navigate/stretch_finder.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "render/deep/auto_stretch.hpp"

namespace hadal {
namespace {

// Whether a stretch that suits `then` is still wanted: a little wheeling or dragging does not end the search.
bool is_near(const View& now, const View& then) {
    constexpr double most_doublings = 8;
    constexpr double most_heights = 4;
    return now.stretch == then.stretch && now.rotation == then.rotation &&
           std::abs(log2_of(now.zoom / then.zoom)) < most_doublings &&
           length(position_of(then, {1, 1}, now.center)) < most_heights;
}

}  // namespace

std::vector<Action> StretchFinder::actions() {
    return {{.menu = Menu::view,
             .title = "Stretch automatically",
             .shortcuts = {{'A'}},
             .run = [this] { start(); },
             .hint = "Stretch the view so that squashed shapes are round"}};
}

void StretchFinder::start() {
    // An automatic limit may not have caught up with the view yet, and the orbit ends by itself when it has gone far
    // enough.
    constexpr uint64_t ample_limit = 1'000'000;
    const Scene& scene = workspace_->scene();
    const uint64_t automatic_limit = std::max({scene.iterations.limit, status_->picture.limit, ample_limit});
    const uint64_t limit = scene.iterations.automatic ? automatic_limit : scene.iterations.limit;
    view_ = scene.view;
    formula_ = scene.formula;
    control_ = std::make_shared<BuildControl>();
    search_.start([view = view_, formula = formula_, limit, control = control_](const std::stop_token& stop) {
        control->stop = stop;
        return automatic_stretch(view, formula, limit, *control);
    });
}

void StretchFinder::advance() {
    Workspace& workspace = *workspace_;
    if (!search_.busy()) return;
    if (formula_ != workspace.scene().formula || !is_near(workspace.scene().view, view_)) return search_.cancel();
    try {
        const std::optional<Stretch> stretch = search_.take();
        if (!stretch) return;
        workspace.edit([&](Scene& scene) { scene.view.stretch = *stretch; });
        if (stretch == Stretch{}) workspace.tell({Tone::note, "No stretch was found for this view"});
    } catch (const std::exception& error) {
        workspace.tell({Tone::failure, fmt::format("No automatic stretch: {}", error.what())});
    }
}

void StretchFinder::adjust_status(Status& status) const {
    status.stretch_steps = busy() ? std::optional(static_cast<double>(control_->steps)) : std::nullopt;
}

}  // namespace hadal
