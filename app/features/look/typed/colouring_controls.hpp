// The rows of the Layers panel that choose a colouring, for a new layer, the selected one or its mask, and set it.
#pragma once

#include "app/features/look/typed/colouring_browser.hpp"
#include "app/features/look/typed/colouring_editor.hpp"

namespace hadal {

class ColouringControls {
public:
    ColouringControls(const Context& context, LookEditor& editor, ColouringBrowser& browser,
                      ColouringEditor& text_editor)
        : workspace_(&context.workspace),
          status_(&context.status),
          editor_(&editor),
          browser_(&browser),
          text_editor_(&text_editor) {}

    // For another layer. If there is none, it says so.
    [[nodiscard]] bool has_room() const;
    // `add` puts a layer over the selected one, and selects it.
    void draw_add_menu(float width, const std::function<void(const Layer&)>& add) const;
    // `layer` is the selected one, in `look`.
    void draw_shown(Look& look, Layer& layer) const;
    void draw_mask(Look& look, Layer& layer) const;

private:
    void draw_typed(Layer& layer, LayerPart part) const;

    Workspace* workspace_;
    const Status* status_;
    LookEditor* editor_;
    ColouringBrowser* browser_;
    ColouringEditor* text_editor_;
};

}  // namespace hadal
