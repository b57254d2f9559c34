#include "app/window/panels.hpp"

#include <imgui.h>

#include "app/ui/bars/bars.hpp"
#include "app/ui/theme.hpp"

namespace hadal {

void Panels::lay_out(Workspace& workspace, const Status& status) {
    gui_state().dismissals = workspace.dismissals();
    FreeArea area{.right = ImGui::GetIO().DisplaySize.x, .bottom = ImGui::GetIO().DisplaySize.y};
    if (workspace.layout().panels) {
        area.top = draw_menu_bar(features_->actions(), workspace);
        area.bottom = draw_status_bar(workspace, status);
        area.left = sidebar_.draw(workspace, status, area.top, area.bottom);
    }
    area = features_->draw(area);
    if (workspace.layout().help) draw_help(features_->actions(), workspace.layout(), area);
    draw_messages(workspace, status, area);
}

}  // namespace hadal
