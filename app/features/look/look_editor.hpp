// What the controls of a Look share: the layer that is being worked on, and the lock on the range.
#pragma once

#include "app/features/feature.hpp"

namespace hadal {

class LookEditor final : public Feature {
public:
    explicit LookEditor(const Context& context) : workspace_(&context.workspace), status_(&context.status) {}

    [[nodiscard]] const Look& look() const { return workspace_->scene().look; }

    // A layer is selected only while the Layers panel is open.
    void select(std::optional<size_t> layer) { selected_ = layer; }
    [[nodiscard]] std::optional<size_t> selected() const;
    // The selected layer, if it has a gradient of its own.
    [[nodiscard]] const Layer* gradient_owner() const;
    // What the palette's controls and keys act on: that layer's gradient, or else the Look's.
    [[nodiscard]] const Gradient& gradient() const;

    // A choice from a list is not tuned to one picture, so it leaves the range to follow the next.
    void choose_palette(const Palette& palette);
    // These lock the range, so that what is being tuned stays put. They throw as Workspace::edit does.
    void edit(const std::function<void(Look&)>& change);
    void edit_gradient(const std::function<void(Gradient&)>& change);

    // The range that the picture has now. Its span is 0 before the first picture.
    [[nodiscard]] CountRange shown_range() const;
    // A check box that shows the lock, and works it.
    void draw_lock();

private:
    Gradient& gradient_in(Look& look) const;
    void lock(Look& look) const;

    Workspace* workspace_;
    const Status* status_;
    std::optional<size_t> selected_;  // undo may leave it past the last layer
};

}  // namespace hadal
