#include "app/features/film/frame_guide.hpp"

#include "app/ui/overlay.hpp"

namespace hadal {
namespace {

uint32_t faded_white(double opacity) { return rgba(255, 255, 255, static_cast<uint32_t>(255 * opacity)); }

}  // namespace

void FrameGuide::fit(const std::optional<FreeArea>& area) {
    const auto [width, height] = extent_of(workspace_->size());
    const Size film = workspace_->film().size;
    const double aspect = static_cast<double>(film.width) / film.height;
    double rows = height;
    if (area) {
        const double margin = workspace_->layout().panels ? 4 : 0;
        rows = 2 * (std::min(height / 2 - area->top, area->bottom - height / 2) - margin);
        rows = std::max(std::floor(std::min(std::max(rows, height / 5), width / aspect)), 1.0);
    }
    size_ = {std::max(static_cast<int>(std::round(rows * aspect)), 1), static_cast<int>(rows)};
    workspace_->set_frame(area ? std::optional(rows / height) : std::nullopt);
}

void FrameGuide::draw(const std::vector<Caption>& captions, const WeightedScene* faded) {
    const ImVec2 end = to_gui(extent_of(workspace_->size()));
    const ImVec2 low{std::floor((end.x - static_cast<float>(size_.width)) / 2),
                     std::floor((end.y - static_cast<float>(size_.height)) / 2)};
    const auto at = [&](int x, int y) { return ImVec2(low.x + static_cast<float>(x), low.y + static_cast<float>(y)); };
    const ImVec2 high = at(size_.width, size_.height);
    ImDrawList& canvas = *ImGui::GetBackgroundDrawList();
    if (faded == nullptr) {
        other_take_.cancel();
    } else if (ImTextureID picture = other_take_.latest(faded->scene, {size_.width / 2 + 1, size_.height / 2 + 1})) {
        canvas.AddImage(picture, low, high, {0, 0}, {1, 1}, faded_white(faded->weight));
    }
    for (const Caption& caption : captions) {
        auto& [image, texture] = caption.kind == Caption::Kind::title ? title_ : counter_;
        if (image.update(caption, size_)) texture.upload(image.pixels, image.size, true);
        canvas.AddImage(texture.id(), at(image.left, image.top),
                        at(image.left + image.size.width, image.top + image.size.height), {0, 0}, {1, 1},
                        faded_white(caption.opacity));
    }
    dim_outside(low, high);
    canvas.AddRect({low.x - 1, low.y - 1}, {high.x + 1, high.y + 1}, ink::quiet);
}

}  // namespace hadal
