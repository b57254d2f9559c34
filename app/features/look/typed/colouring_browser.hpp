// The dialog in which a colouring of the library is chosen, by a picture of what it would make of the present view.
#pragma once

#include "app/features/look/look_editor.hpp"
#include "app/ui/dialog.hpp"
#include "app/ui/thumbnails/scene_grid.hpp"

namespace hadal {

class ColouringBrowser final : public Feature {
public:
    // Puts the library's layer to use in a Look, and returns the place of the layer that has it.
    using Use = std::function<size_t(Look&, const Layer&)>;

    ColouringBrowser(const Context& context, LookEditor& editor)
        : workspace_(&context.workspace),
          status_(&context.status),
          editor_(&editor),
          dialog_(context.workspace, "colouring library"),
          grid_(context.engine) {}

    // A click on a card edits the Look by `use`, and selects that layer.
    void open(Use use);

    void interrupt() override { dialog_.close(); }
    void draw(const FreeArea& area) override;

private:
    [[nodiscard]] Scene previewed_scene() const;
    void show_cards();

    Workspace* workspace_;
    const Status* status_;
    LookEditor* editor_;
    Dialog dialog_;
    SceneGrid grid_;
    Use use_;
    std::optional<size_t> layer_;  // that was selected when it was opened
    std::optional<Scene> shown_;   // the workspace's scene, when the cards were made
};

}  // namespace hadal
