// Everything that a key can do. Keys are looked up here, and the list of controls is drawn from here.
#pragma once

#include <span>
#include <string_view>
#include <variant>
#include <vector>

#include "app/window/event.hpp"
#include "app/window/workspace.hpp"

namespace hadal {

struct Shortcut {
    int symbol = 0;        // as in KeyChanged
    bool control = false;  // Shift is ignored, since layouts differ in which symbols need it
};

struct KeyCommand {
    using Action = void (*)(Workspace&);

    std::string_view keys;   // as shown to the user
    std::string_view title;  // empty if the row before speaks for this one too
    std::vector<Shortcut> shortcuts;
    std::variant<Action, Steering> effect;
    bool while_typing = false;  // works even while a text field has the keyboard
};

std::span<const KeyCommand> key_commands();

// Runs the command of a key that went down, if it has one.
void run_shortcut(const KeyChanged& key, bool typing, Workspace& workspace);

}  // namespace hadal
