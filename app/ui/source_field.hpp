// The field in which a formula or a colouring is typed. The scene follows each text that has no mistake, and a run of
// typing is one step of undo.
#pragma once

#include "app/ui/text_input.hpp"
#include "app/workspace/event.hpp"
#include "app/workspace/workspace.hpp"

namespace hadal {

class SourceField {
public:
    // Puts the text into the scene, or throws InputError. A FormulaError says which part of the text to mark.
    using Accept = std::function<void(const std::string&)>;

    explicit SourceField(Workspace& workspace) : workspace_(&workspace) {}

    // Replaces the text, and forgets its mistake.
    void show(std::string text);
    void focus(bool select_all) { field_.focus(select_all); }
    [[nodiscard]] bool has_mistake() const { return mistake_.has_value(); }
    // As a Feature's, while the field is showing.
    [[nodiscard]] bool in_gesture() const { return typing_ && field_.active(); }
    void see(const Event& event);

    void draw(const Accept& accept);
    // The reason, with its line, if there is a mistake.
    void draw_mistake() const;

private:
    void apply(const Accept& accept);

    Workspace* workspace_;
    TextArea field_;
    std::optional<FormulaError> mistake_;
    bool typing_ = false;  // the present step of undo is the field's
};

}  // namespace hadal
