#include "app/features/look/typed/colouring_browser.hpp"

#include "render/io/colouring/colouring_library.hpp"

namespace hadal {

void ColouringBrowser::open(Use use) {
    use_ = std::move(use);
    layer_ = editor_->selected();
    shown_.reset();
    dialog_.open();
}

// With the picture's automatic values, so that no card searches for its own.
Scene ColouringBrowser::previewed_scene() const {
    Scene scene = workspace_->scene();
    if (!status_->picture.settled) return scene;
    scene.iterations.limit = status_->picture.limit;
    scene.look.range = editor_->shown_range();
    return scene;
}

void ColouringBrowser::show_cards() {
    shown_ = workspace_->scene();
    grid_.clear();
    const Scene present = previewed_scene();
    for (const Layer& entry : colouring_library()) {
        if (!entry.typed) continue;
        Scene scene = present;
        use_(scene.look, entry);
        // Another Look was chosen meanwhile, and it has no room.
        if (scene.look.layers.size() > max_layers) return dialog_.close();
        grid_.add(
            {.scene = scene, .title = entry.name, .detail = summary_of(*entry.typed), .hint = entry.typed->text()});
    }
}

void ColouringBrowser::draw(const FreeArea& area) {
    if (editor_->selected() != layer_) dialog_.close();
    std::optional<SceneGrid::Click> click;
    dialog_.draw(area, {Dialog::Side::middle, px(SceneGrid::widest), FLT_MAX}, "Colouring library",
                 "Choose one to use or change", [&] {
                     if (shown_ != workspace_->scene()) show_cards();
                     grid_.draw_filter();
                     click = grid_.draw();
                 });
    if (click) {
        dialog_.close();
        workspace_->attempt([&] {
            size_t place = 0;
            workspace_->edit([&](Scene& scene) { place = use_(scene.look, colouring_library()[click->card]); });
            editor_->select(place);
        });
    }
    if (!dialog_.showing()) grid_.cancel();
}

}  // namespace hadal
