#include "app/features/look/look_editor.hpp"

#include "app/ui/widgets.hpp"
#include "render/scene/layers.hpp"

namespace hadal {

std::optional<size_t> LookEditor::selected() const {
    if (!selected_) return std::nullopt;
    return std::min(*selected_, look().layers.size() - 1);
}

const Layer* LookEditor::gradient_owner() const {
    const std::optional<size_t> index = selected();
    return index && look().layers[*index].gradient ? &look().layers[*index] : nullptr;
}

const Gradient& LookEditor::gradient() const {
    const std::optional<size_t> index = selected();
    if (!index) return look();
    return gradient_of(look(), look().layers[*index]);
}

Gradient& LookEditor::gradient_in(Look& look) const {
    if (const std::optional<size_t> index = selected()) {
        if (std::optional<Gradient>& own = look.layers[*index].gradient) return *own;
    }
    return look;
}

void LookEditor::choose_palette(const Palette& palette) {
    workspace_->edit([&](Scene& scene) { gradient_in(scene.look).palette = palette; });
}

void LookEditor::edit(const std::function<void(Look&)>& change) {
    Look edited = look();
    change(edited);
    if (edited == look()) return;
    const bool was_automatic = edited.range.automatic;
    // Bands and cycles stay put by themselves.
    const Curve curve = gradient_in(edited).curve;
    if (curve != Curve::bands && curve != Curve::cycle) lock(edited);
    workspace_->edit([&](Scene& scene) { scene.look = edited; });
    if (was_automatic && !edited.range.automatic)
        workspace_->tell({Tone::note, "The colour range is locked; the Palette panel unlocks it"});
}

void LookEditor::edit_gradient(const std::function<void(Gradient&)>& change) {
    edit([&](Look& edited) { change(gradient_in(edited)); });
}

CountRange LookEditor::shown_range() const { return look().range.span != 0 ? look().range : status_->picture.range; }

void LookEditor::lock(Look& look) const {
    if (shown_range().span == 0) return;
    look.range = shown_range();
    look.range.automatic = false;
}

void LookEditor::draw_lock() {
    bool locked = !look().range.automatic;
    if (ImGui::Checkbox("Lock the colour range", &locked)) {
        workspace_->edit([&](Scene& scene) {
            scene.look.range = {};
            if (locked) lock(scene.look);
        });
    }
    tooltip("Each count keeps its colour as the view moves. Editing the colours sets this.");
}

}  // namespace hadal
