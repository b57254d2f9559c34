// A flight to a whole scene: its formula and Look come at the start, its limit and colour range on arrival.
#pragma once

#include "app/workspace/workspace.hpp"

namespace hadal {

class SceneFlight {
public:
    explicit SceneFlight(Workspace& workspace) : workspace_(&workspace) {}

    // Asking again for the scene that it is on the way to arrives at once. Throws as Workspace::replace does.
    void start(Scene destination);
    // Call it once a frame. Returns true on arrival, which a flight that the user has ended never reaches.
    bool advance();
    void give_up() { destination_.reset(); }
    [[nodiscard]] bool under_way() const { return destination_.has_value(); }

private:
    Workspace* workspace_;
    std::optional<Scene> destination_;
};

}  // namespace hadal
