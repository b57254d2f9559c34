#include "app/window/commands.hpp"

#include <GLFW/glfw3.h>

#include <algorithm>

#include "render/math/error.hpp"

namespace hadal {
namespace {

constexpr double pan_step = 0.1;  // of the view's height
constexpr double zoom_step = Camera::doublings_per_notch;

void go_home(Workspace& workspace) { workspace.go_home(); }
void toggle_julia(Workspace& workspace) { workspace.toggle_julia(); }
void find_stretch(Workspace& workspace) { workspace.services().find_stretch(); }
void save_screenshot(Workspace& workspace) { workspace.services().save_screenshot(); }
void toggle_panels(Workspace& workspace) { workspace.layout().panels = !workspace.layout().panels; }
void toggle_full_screen(Workspace& workspace) { workspace.services().toggle_full_screen(); }
void toggle_help(Workspace& workspace) { workspace.layout().help = !workspace.layout().help; }
void close_help(Workspace& workspace) { workspace.layout().help = false; }
void quit(Workspace& workspace) { workspace.services().quit(); }

bool matches(const KeyCommand& command, const KeyChanged& key) {
    if ((key.modifiers & (GLFW_MOD_ALT | GLFW_MOD_SUPER)) != 0) return false;
    return std::ranges::any_of(command.shortcuts, [&](Shortcut shortcut) {
        return shortcut.symbol == key.symbol && shortcut.control == ((key.modifiers & GLFW_MOD_CONTROL) != 0);
    });
}

}  // namespace

std::span<const KeyCommand> key_commands() {
    static const std::vector<KeyCommand> table{
        {"Arrows", "Pan", {{GLFW_KEY_LEFT}}, Steering{{pan_step, 0}}},
        {"", "", {{GLFW_KEY_RIGHT}}, Steering{{-pan_step, 0}}},
        {"", "", {{GLFW_KEY_UP}}, Steering{{0, pan_step}}},
        {"", "", {{GLFW_KEY_DOWN}}, Steering{{0, -pan_step}}},
        {"+", "Zoom in", {{'+'}, {'='}, {GLFW_KEY_KP_ADD}}, Steering{{}, zoom_step}},
        {"−", "Zoom out", {{'-'}, {GLFW_KEY_KP_SUBTRACT}}, Steering{{}, -zoom_step}},
        {"Home", "Show the whole set", {{GLFW_KEY_HOME}}, go_home},
        {"J", "Julia set of the point under the cursor, and back", {{'J'}}, toggle_julia},
        {"A", "Stretch the view so that squashed shapes are round", {{'A'}}, find_stretch},
        {"S", "Save a screenshot", {{'S'}}, save_screenshot},
        {"Tab", "Hide or show the panels", {{GLFW_KEY_TAB}}, toggle_panels},
        {"F11", "Full screen", {{GLFW_KEY_F11}}, toggle_full_screen, true},
        {"F1", "This list", {{GLFW_KEY_F1}}, toggle_help, true},
        {"", "", {{GLFW_KEY_ESCAPE}}, close_help},
        {"Ctrl+Q", "Quit", {{'Q', true}}, quit, true},
    };
    return table;
}

void run_shortcut(const KeyChanged& key, bool typing, Workspace& workspace) {
    const auto command =
        std::ranges::find_if(key_commands(), [&](const KeyCommand& each) { return matches(each, key); });
    if (command == key_commands().end() || (typing && !command->while_typing)) return;
    if (const auto* steering = std::get_if<Steering>(&command->effect)) {
        workspace.camera().press_key(key.key, *steering, workspace.now());
        return;
    }
    try {
        std::get<KeyCommand::Action>(command->effect)(workspace);
    } catch (const InputError& error) {
        workspace.tell({Tone::failure, error.what()});
    }
}

}  // namespace hadal
