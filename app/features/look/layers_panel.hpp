// The Look's stack, at the right of the window: its layers from the top, and the settings of the selected one.
#pragma once

#include "app/features/look/gradient_editor.hpp"
#include "app/features/look/named_looks.hpp"
#include "app/features/look/typed/colouring_controls.hpp"

namespace hadal {

class LayersPanel final : public Feature {
public:
    LayersPanel(const Context& context, LookEditor& editor, GradientEditor& gradient_editor, NamedLooks& looks,
                ColouringControls colourings)
        : workspace_(&context.workspace),
          status_(&context.status),
          editor_(&editor),
          gradient_editor_(&gradient_editor),
          looks_(&looks),
          colourings_(colourings),
          previews_(context) {}

    std::vector<Action> actions() override;
    void advance() override { previews_.advance(); }
    [[nodiscard]] double still_for() const override { return showing() ? previews_.still_for() : forever; }
    void reserve(FreeArea& area) override;
    void draw(const FreeArea& area) override;

    void toggle();
    [[nodiscard]] bool showing() const { return editor_->selected() && workspace_->layout().panels; }

private:
    [[nodiscard]] size_t selected() const { return editor_->selected().value_or(0); }
    void draw_row(size_t index);
    void draw_stack_buttons();
    void draw_name();
    void draw_gradient_choice(Look& look, Layer& layer);
    void draw_saving();

    Workspace* workspace_;
    const Status* status_;
    LookEditor* editor_;
    GradientEditor* gradient_editor_;
    NamedLooks* looks_;
    ColouringControls colourings_;
    ViewPreviews previews_;
    FreeArea left_over_;      // the panel lies at its right edge
    std::string layer_name_;  // in its field
    bool renaming_ = false;
    std::string look_name_;
};

}  // namespace hadal
