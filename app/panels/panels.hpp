// Everything that lies over the fractal.
#pragma once

#include "app/panels/sidebar.hpp"

namespace hadal {

class Panels {
public:
    // Makes the ImGui calls of one frame. It may be called several times for a frame that is drawn.
    void lay_out(Workspace& workspace, const Vitals& vitals);

private:
    Sidebar sidebar_;
};

// Along the window's lower edge. Returns the y of its top.
float draw_status_bar(const Workspace& workspace, const Vitals& vitals);
// The list of controls, in the middle.
void draw_help(Layout& layout);
// The toasts, and the reason if the scene cannot be drawn, stacked upwards from `bottom`.
void draw_messages(const Workspace& workspace, const Vitals& vitals, float bottom);

}  // namespace hadal
