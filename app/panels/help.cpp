#include "app/panels/panels.hpp"
#include "app/panels/widgets.hpp"
#include "app/window/commands.hpp"

namespace hadal {
namespace {

void draw_control(std::string_view keys, std::string_view title) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 padding{px(7), px(3)};
    const ImVec2 end{corner.x + text_width(keys) + 2 * padding.x, corner.y + ImGui::GetFontSize() + 2 * padding.y};
    ImGui::GetWindowDrawList()->AddRectFilled(corner, end, ink::control_hovered, px(5));
    text_at({corner.x + padding.x, corner.y + padding.y}, keys, ink::text);
    ImGui::Dummy({px(84), end.y - corner.y});
    ImGui::SameLine();
    ImGui::SetCursorPosY(ImGui::GetCursorPosY() + padding.y);
    text(title);
}

}  // namespace

void draw_help(std::span<const Action> actions, Layout& layout) {
    const ImVec2 display = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({display.x / 2, display.y / 2}, ImGuiCond_Always, {0.5F, 0.5F});
    ImGui::SetNextWindowSizeConstraints({0, 0}, display);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(22), px(18)});
    if (ImGui::Begin("help", nullptr, fixed_window | ImGuiWindowFlags_AlwaysAutoResize)) {
        heading("Controls");
        ImGui::Spacing();
        for (const Action& action : actions) {
            if (!action.title.empty() && !keys_of(action).empty()) draw_control(keys_of(action), action.title);
        }
        ImGui::Spacing();
        if (choice("Close", false, share_of_row(1))) layout.help = false;
    }
    ImGui::End();
    ImGui::PopStyleVar();
}

}  // namespace hadal
