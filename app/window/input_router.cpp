#include "app/window/input_router.hpp"

#include <GLFW/glfw3.h>

#include "app/window/commands.hpp"

namespace hadal {

std::optional<Vec2> InputRouter::cursor(Gui& gui) const { return gui.has_pointer() ? std::nullopt : pointer_; }

void InputRouter::route_pointer(const Event& event, Gui& gui, Camera& camera) {
    if (const auto* moved = std::get_if<PointerMoved>(&event.input)) {
        pointer_ = moved->position;
        camera.drag(moved->position, event.time);
    } else if (std::holds_alternative<PointerLeft>(event.input)) {
        pointer_.reset();
    } else if (const auto* scrolled = std::get_if<Scrolled>(&event.input)) {
        if (const auto position = cursor(gui)) camera.wheel(scrolled->notches, *position, event.time);
    } else if (const auto* button = std::get_if<ButtonChanged>(&event.input)) {
        if (button->button != GLFW_MOUSE_BUTTON_LEFT) return;
        if (!button->down) {
            camera.release(event.time);
        } else if (const auto position = cursor(gui)) {
            camera.grab(*position, event.time);
        }
    }
}

void InputRouter::route_key(const KeyChanged& key, double time, Gui& gui, Workspace& workspace) {
    if (!key.down) {
        workspace.camera().release_key(key.key);
        return;
    }
    // The command sees what the events before it have done.
    workspace.advance(time);
    workspace.point_to(cursor(gui));
    run_shortcut(key, gui.typing(), workspace);
}

void InputRouter::route(std::span<const Event> events, Gui& gui, Workspace& workspace) {
    for (const Event& event : events) {
        // A key goes to the commands first, so that the Escape or Enter that leaves a field still counts as typing.
        if (const auto* key = std::get_if<KeyChanged>(&event.input)) route_key(*key, event.time, gui, workspace);
        gui.feed(event.input);
        route_pointer(event, gui, workspace.camera());
        if (std::holds_alternative<FocusLost>(event.input)) workspace.camera().let_go();
        if (const auto* dropped = std::get_if<FileDropped>(&event.input)) workspace.open(dropped->path);
    }
    workspace.point_to(cursor(gui));
}

}  // namespace hadal
