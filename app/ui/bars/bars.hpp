// The parts of the interface that belong to no feature: the two bars, the list of controls and the messages.
#pragma once

#include "app/ui/status.hpp"
#include "app/workspace/commands.hpp"

namespace hadal {

// Along the window's upper edge. Returns the y of its bottom.
float draw_menu_bar(std::span<const Action> actions, Workspace& workspace);
// Along the window's lower edge. Returns the y of its top.
float draw_status_bar(const Workspace& workspace, const Status& status);
// The list of controls, in the middle of the window, between the top and the bottom of `area`.
void draw_help(std::span<const Action> actions, Layout& layout, const FreeArea& area);
// The toasts, and the reason if the scene cannot be drawn, stacked upwards from the bottom of `area`.
void draw_messages(const Workspace& workspace, const Status& status, FreeArea area);

}  // namespace hadal
