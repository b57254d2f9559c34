// Gives each event to the panels or to the fractal, never to both.
#pragma once

#include <span>

#include "app/features/feature_set.hpp"
#include "app/window/event.hpp"
#include "app/window/gui.hpp"
#include "app/window/workspace.hpp"

namespace hadal {

class InputRouter {
public:
    void route(std::span<const Event> events, Gui& gui, FeatureSet& features, Workspace& workspace);

private:
    void route_pointer(const Event& event, Gui& gui, Camera& camera);
    void route_key(const Event& event, Gui& gui, FeatureSet& features, Workspace& workspace);
    // Where the pointer is, if the fractal has it.
    std::optional<Vec2> cursor(Gui& gui) const;

    std::optional<Vec2> pointer_;
};

}  // namespace hadal
