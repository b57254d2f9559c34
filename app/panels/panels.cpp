#include "app/panels/panels.hpp"

#include <imgui.h>

namespace hadal {

void Panels::lay_out(Workspace& workspace, const Vitals& vitals) {
    float bottom = ImGui::GetIO().DisplaySize.y;
    if (workspace.layout().panels) {
        bottom = draw_status_bar(workspace, vitals);
        sidebar_.draw(workspace, vitals, bottom);
    }
    if (workspace.layout().help) draw_help(workspace.layout());
    draw_messages(workspace, vitals, bottom);
}

}  // namespace hadal
