#include "app/panels/panels.hpp"

#include <imgui.h>

namespace hadal {

void Panels::lay_out(Workspace& workspace, const Status& status) {
    float bottom = ImGui::GetIO().DisplaySize.y;
    if (workspace.layout().panels) {
        bottom = draw_status_bar(workspace, status);
        sidebar_.draw(workspace, status, bottom);
    }
    if (workspace.layout().help) draw_help(workspace.layout());
    draw_messages(workspace, status, bottom);
}

}  // namespace hadal
