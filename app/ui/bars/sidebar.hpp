// The card at the top left, whose sections are the panels.
#pragma once

#include <vector>

#include "app/ui/panel.hpp"

namespace hadal {

class Sidebar {
public:
    explicit Sidebar(std::vector<std::unique_ptr<Panel>> panels);
    // It scrolls rather than reach below `bottom`, and makes way for a window that needs its room. Returns the x of its
    // right edge.
    float draw(Workspace& workspace, const Status& status, float top, float bottom);

private:
    struct Section {
        std::unique_ptr<Panel> panel;
        bool open = false;
        bool wanted = false;
    };

    static void draw_section(Section& section, Workspace& workspace, const Status& status);

    std::vector<Section> sections_;
};

}  // namespace hadal
