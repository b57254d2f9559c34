#include "app/workspace/commands.hpp"

#include <GLFW/glfw3.h>
#include <fmt/format.h>

#include <algorithm>

#include "render/system/error.hpp"

namespace hadal {
namespace {

constexpr double pan_step = 0.1;  // of the view's height
constexpr double zoom_step = Camera::doublings_per_notch;

std::vector<Action> steering_actions() {
    return {
        {.title = "Zoom about the cursor", .keys = "Wheel"},
        {.title = "Pan; let go in motion to coast", .keys = "Drag"},
        {.title = "Pan", .shortcuts = {{GLFW_KEY_LEFT}}, .keys = "Arrows", .steering = Steering{{pan_step, 0}}},
        {.shortcuts = {{GLFW_KEY_RIGHT}}, .steering = Steering{{-pan_step, 0}}},
        {.shortcuts = {{GLFW_KEY_UP}}, .steering = Steering{{0, pan_step}}},
        {.shortcuts = {{GLFW_KEY_DOWN}}, .steering = Steering{{0, -pan_step}}},
        {.menu = Menu::view,
         .title = "Zoom in",
         .shortcuts = {{'+'}, {'='}, {GLFW_KEY_KP_ADD}},
         .steering = Steering{{}, zoom_step}},
        {.menu = Menu::view,
         .title = "Zoom out",
         .shortcuts = {{'-'}, {GLFW_KEY_KP_SUBTRACT}},
         .keys = "−",
         .steering = Steering{{}, -zoom_step}},
    };
}

std::vector<Action> scene_actions(Workspace& workspace) {
    return {
        {.menu = Menu::go,
         .title = "Show the whole set",
         .shortcuts = {{GLFW_KEY_HOME}},
         .run = [&] { workspace.go_home(); }},
        {.menu = Menu::go,
         .title = "Julia set",
         .shortcuts = {{'J'}},
         .run = [&] { workspace.toggle_julia(); },
         .checked = [&] { return workspace.scene().formula.julia.has_value(); },
         .hint = "To the Julia set of the point under the cursor, or else of the centre; and back"},
        {.title = "Open a scene, an image or a palette", .keys = "Drop a file"},
    };
}

std::string name_of(int symbol) {
    if (symbol >= GLFW_KEY_F1 && symbol <= GLFW_KEY_F25) return fmt::format("F{}", symbol - GLFW_KEY_F1 + 1);
    switch (symbol) {
        case GLFW_KEY_SPACE: return "Space";
        case GLFW_KEY_ESCAPE: return "Esc";
        case GLFW_KEY_ENTER: return "Enter";
        case GLFW_KEY_TAB: return "Tab";
        case GLFW_KEY_BACKSPACE: return "Backspace";
        case GLFW_KEY_DELETE: return "Delete";
        case GLFW_KEY_PAGE_UP: return "Page Up";
        case GLFW_KEY_PAGE_DOWN: return "Page Down";
        case GLFW_KEY_HOME: return "Home";
        case GLFW_KEY_END: return "End";
        default: return {static_cast<char>(symbol)};
    }
}

const Action* action_of(std::span<const Action> actions, Shortcut pressed) {
    const auto found = std::ranges::find_if(actions, [&](const Action& action) {
        return std::ranges::count(action.shortcuts, pressed) > 0 && (!action.enabled || action.enabled());
    });
    return found == actions.end() ? nullptr : &*found;
}

}  // namespace

std::vector<Action> basic_actions(Workspace& workspace) {
    std::vector<Action> actions = steering_actions();
    std::ranges::move(scene_actions(workspace), std::back_inserter(actions));
    return actions;
}

std::vector<Action> window_actions(Workspace& workspace) {
    Layout& layout = workspace.layout();
    return {
        {.menu = Menu::view,
         .title = "Show the interface",
         .shortcuts = {{GLFW_KEY_TAB}},
         .run = [&] { layout.panels = !layout.panels; },
         .checked = [&] { return layout.panels; },
         .hint = "Tab hides everything but the fractal, and brings it back",
         .starts_group = true},
        {.menu = Menu::view,
         .title = "Full screen",
         .shortcuts = {{GLFW_KEY_F11}},
         .run = [&] { workspace.services().toggle_full_screen(); },
         .while_typing = true},
        {.menu = Menu::help,
         .title = "Controls",
         .shortcuts = {{GLFW_KEY_F1}},
         .run = [&] { layout.help = !layout.help; },
         .checked = [&] { return layout.help; },
         .while_typing = true},
        {.menu = Menu::file,
         .title = "Cancel all exports",
         .shortcuts = {{GLFW_KEY_ESCAPE, false, true}},
         .run = [&] { workspace.services().cancel_exports(); },
         .hint = "Give up the screenshots, posters and video that are being rendered"},
        {.menu = Menu::file,
         .title = "Quit",
         .shortcuts = {{'Q', true}},
         .run = [&] { workspace.services().quit(); },
         .starts_group = true,
         .while_typing = true},
    };
}

std::string keys_of(const Action& action) {
    if (!action.keys.empty() || action.shortcuts.empty()) return action.keys;
    const Shortcut first = action.shortcuts.front();
    return fmt::format("{}{}{}", first.control ? "Ctrl+" : "", first.shift ? "Shift+" : "", name_of(first.symbol));
}

void run_action(const Action& action, Workspace& workspace) {
    if (action.steering) {
        workspace.camera().press_key(GLFW_KEY_UNKNOWN, *action.steering, workspace.now());
        workspace.camera().release_key(GLFW_KEY_UNKNOWN);
    } else if (action.run) {
        // One that changes the scene begins a step of undo; one that does not, such as a screenshot, splits no gesture.
        History& history = workspace.history();
        const bool in_step = history.in_step();
        const Scene before = workspace.scene();
        history.end_step();
        workspace.attempt(action.run);
        if (in_step && workspace.scene() == before) history.resume_step();
    }
}

void run_shortcut(std::span<const Action> actions, const KeyChanged& key, bool typing, Workspace& workspace) {
    if ((key.modifiers & (GLFW_MOD_ALT | GLFW_MOD_SUPER)) != 0) return;
    const Shortcut pressed{key.symbol, (key.modifiers & GLFW_MOD_CONTROL) != 0, (key.modifiers & GLFW_MOD_SHIFT) != 0};
    const bool bound = std::ranges::any_of(
        actions, [&](const Action& action) { return std::ranges::count(action.shortcuts, pressed) > 0; });
    const Action* action = action_of(actions, bound ? pressed : Shortcut{pressed.symbol, pressed.control});
    if (action == nullptr || (typing && !action->while_typing)) return;
    if (action->steering) {
        workspace.camera().press_key(key.key, *action->steering, workspace.now());
    } else {
        run_action(*action, workspace);
    }
}

}  // namespace hadal
