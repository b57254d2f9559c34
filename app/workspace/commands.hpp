// Everything that a key or a menu can do. The keys, the menu bar and the list of controls all come from Actions.
#pragma once

#include <array>
#include <span>
#include <string>
#include <vector>

#include "app/workspace/event.hpp"
#include "app/workspace/workspace.hpp"

namespace hadal {

struct Shortcut {
    int symbol = 0;  // as in KeyChanged
    bool control = false;
    bool shift = false;  // one without it also answers to Shift, since layouts differ in which symbols need it
    bool operator==(const Shortcut&) const = default;
};

enum class Menu : uint8_t { none, file, edit, view, go, look, film, help };

constexpr std::array<std::pair<Menu, const char*>, 7> menu_titles{{
    {Menu::file, "File"},
    {Menu::edit, "Edit"},
    {Menu::view, "View"},
    {Menu::go, "Go"},
    {Menu::look, "Look"},
    {Menu::film, "Film"},
    {Menu::help, "Help"},
}};

struct Action {
    Menu menu = Menu::none;
    std::string title{};                 // empty: neither in a menu nor in the list of controls
    std::vector<Shortcut> shortcuts{};   // the first is the one shown
    std::function<void()> run{};         // an InputError becomes a toast; empty for a row that only describes a gesture
    std::function<bool()> checked{};     // optional
    std::function<bool()> enabled{};     // optional; while false, its keys go to a later action that has them
    std::string hint{};                  // the tooltip in the menu
    std::string keys{};                  // shown instead of the first shortcut, such as "Right drag"
    bool leads_menu = false;             // goes to the top of its menu, wherever its feature is listed
    bool starts_group = false;           // has a line above it in the menu
    bool while_typing = false;           // works even while a text field has the keyboard
    std::optional<Steering> steering{};  // instead of `run`: moves the camera while the key is down
};

// The actions that belong to no feature: those that start the menus, and those that end them.
std::vector<Action> basic_actions(Workspace& workspace);
std::vector<Action> window_actions(Workspace& workspace);

// Such as "Ctrl+Shift+Z"; empty if it has no keys.
std::string keys_of(const Action& action);
void run_action(const Action& action, Workspace& workspace);
// Runs the action of a key that went down, if it has one.
void run_shortcut(std::span<const Action> actions, const KeyChanged& key, bool typing, Workspace& workspace);

}  // namespace hadal
