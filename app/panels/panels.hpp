// Everything that lies over the fractal.
#pragma once

#include "app/features/feature_set.hpp"
#include "app/panels/sidebar.hpp"

namespace hadal {

class Panels {
public:
    explicit Panels(FeatureSet& features) : features_(&features), sidebar_(features.take_panels()) {}

    // Makes the ImGui calls of one frame. It may be called several times for a frame that is drawn.
    void lay_out(Workspace& workspace, const Vitals& vitals);

private:
    FeatureSet* features_;
    Sidebar sidebar_;
};

// Along the window's upper edge. Returns the y of its bottom.
float draw_menu_bar(std::span<const Action> actions, Workspace& workspace);
// Along the window's lower edge. Returns the y of its top.
float draw_status_bar(const Workspace& workspace, const Vitals& vitals);
// The list of controls, in the middle.
void draw_help(std::span<const Action> actions, Layout& layout);
// The toasts, and the reason if the scene cannot be drawn, stacked upwards from `bottom`.
void draw_messages(const Workspace& workspace, const Vitals& vitals, float bottom);

}  // namespace hadal
