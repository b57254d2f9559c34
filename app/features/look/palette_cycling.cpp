#include "app/features/look/palette_cycling.hpp"

#include "render/film/blending.hpp"

namespace hadal {

std::vector<Action> PaletteCycling::actions() {
    return {{.menu = Menu::look,
             .title = "Cycle the palette",
             .shortcuts = {{'C'}},
             .run = [this] { toggle(); },
             .checked = [this] { return running_; },
             .hint = "Run the colours through the picture; they stay where they stop"}};
}

void PaletteCycling::advance() {
    if (!running_) return;
    const double now = workspace_->now();
    turns_ += speed_ * (now - time_.value_or(now));
    time_ = now;
}

void PaletteCycling::interrupt() {
    running_ = false;
    turns_ = 0;
    time_.reset();
}

void PaletteCycling::adjust_painted(Scene& scene) const { cycle_colours(scene.look, turns_); }

void PaletteCycling::toggle() {
    if (running_) {
        workspace_->edit([this](Scene& scene) { adjust_painted(scene); });
        interrupt();
    } else {
        running_ = true;
    }
}

}  // namespace hadal
