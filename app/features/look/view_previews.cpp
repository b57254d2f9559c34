#include "app/features/look/view_previews.hpp"

namespace hadal {
namespace {

constexpr double rest_needed = 0.4;  // seconds

}  // namespace

void ViewPreviews::advance() {
    const Scene& scene = workspace_->scene();
    if (scene.view != place_.view || scene.formula != place_.formula || scene.iterations != place_.iterations) {
        place_ = {scene.view, scene.formula, scene.iterations, {}};
        arrived_ = workspace_->now();
        rested_.reset();
        for (Thumbnail& thumbnail : thumbnails_) thumbnail.cancel();
    }
}

double ViewPreviews::still_for() const {
    const double left = arrived_ + rest_needed - workspace_->now();
    return left > 0 ? left : forever;
}

ImTextureID ViewPreviews::texture(size_t slot, const Look& look, Size size) {
    const Picture& picture = status_->picture;
    if (!rested_ && picture.settled && workspace_->now() >= arrived_ + rest_needed) {
        rested_ = place_;
        rested_->iterations.limit = picture.limit;
        rested_->look.range = picture.range;
    }
    if (!rested_) return {};
    while (thumbnails_.size() <= slot) thumbnails_.emplace_back(*engine_);
    Scene scene = *rested_;
    scene.look = look;
    if (look.range.automatic) scene.look.range = rested_->look.range;
    return thumbnails_[slot].texture(scene, size);
}

}  // namespace hadal
