// The windows that features put over the picture. One dialog is open at a time, and the cards keep out of its way.
#pragma once

#include "app/workspace/commands.hpp"
#include "app/workspace/free_area.hpp"

namespace hadal {

// Where a dialog was last drawn.
struct DialogPlace : FreeArea {};

// Opening one closes the one before, and so does Escape. The list of controls hides it for as long as that shows.
class Dialog {
public:
    enum class Side : uint8_t { left, middle, right };

    // `name` is its ImGui name.
    Dialog(Workspace& workspace, const char* name) : layout_(&workspace.layout()), name_(name) {}

    void open();
    void close();
    [[nodiscard]] bool is_open() const { return layout_->dialog.lock() == place_; }
    [[nodiscard]] bool showing() const { return is_open() && !layout_->help; }

    // In pixels. Without a `height` it is as tall as its contents. It shrinks to fit the window.
    struct Shape {
        Side side;
        float width;
        float height = 0;
    };
    // If it is showing, draws a heading with a cross that closes it, and then `contents`.
    void draw(const FreeArea& area, Shape shape, std::string_view title, std::string_view remark,
              const std::function<void()>& contents);

private:
    Layout* layout_;
    const char* name_;
    std::shared_ptr<DialogPlace> place_ = std::make_shared<DialogPlace>();
};

// Whether the dialog, the cards or the list of controls lie over some of `place`.
bool is_covered(const FreeArea& place, const Layout& layout);

// Escape, for the list of controls or else the open dialog.
Action closing_action(Layout& layout);

// Adds `contents` to the stack of cards at the area's top left, or under the dialog if that lies there. While there is
// no room for them, the cards wait.
void draw_card(const FreeArea& area, const Layout& layout, const std::function<void()>& contents);

}  // namespace hadal
