// The dialog in which the selected layer's colouring, or its mask's, is typed.
#pragma once

#include "app/features/formula/kept_parameters.hpp"
#include "app/features/look/look_editor.hpp"
#include "app/features/look/typed/layer_part.hpp"
#include "app/ui/dialog.hpp"
#include "app/ui/source_field.hpp"

namespace hadal {

class ColouringEditor final : public Feature {
public:
    ColouringEditor(const Context& context, LookEditor& editor)
        : editor_(&editor), dialog_(context.workspace, "colouring"), field_(context.workspace) {}

    // With the keyboard in its field. It closes once that part of the selected layer is not typed.
    void open(LayerPart part);
    void close() { dialog_.close(); }
    [[nodiscard]] bool is_editing(LayerPart part) const { return dialog_.is_open() && part == part_; }

    bool take(const Event& event) override;
    [[nodiscard]] bool in_gesture() const override { return field_.in_gesture() && dialog_.showing(); }
    void draw(const FreeArea& area) override;

private:
    // What the field shows, but for a mistake.
    struct Subject {
        size_t layer = 0;
        LayerPart part{};
        std::string text;
        bool operator==(const Subject&) const = default;
    };

    void apply(const std::string& text);
    void draw_contents();

    LookEditor* editor_;
    Dialog dialog_;
    SourceField field_;
    LayerPart part_ = LayerPart::shown;
    Subject subject_;
    KeptParameters parameters_;
    bool opening_ = false;  // the field is yet to get the keyboard
};

}  // namespace hadal
