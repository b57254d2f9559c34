#include "app/ui/bars/sidebar.hpp"

#include <algorithm>

#include "app/ui/dialog.hpp"
#include "app/ui/widgets.hpp"

namespace hadal {
namespace {

constexpr float sidebar_width = 274;

void draw_chevron(ImVec2 middle, bool open, uint32_t color) {
    const float arm = 3.5F * theme().scale;
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    for (const float side : {-1.0F, 0.0F, 1.0F}) {
        const float across = side * arm;
        const float along = (side == 0 ? arm : -arm) / 2;
        canvas.PathLineTo(open ? ImVec2(middle.x + across, middle.y + along)
                               : ImVec2(middle.x + along, middle.y + across));
    }
    canvas.PathStroke(color, ImDrawFlags_None, 1.5F * theme().scale);
}

// Returns whether it was clicked.
bool draw_header(const char* title, std::string_view summary, bool open) {
    const bool first = ImGui::GetCursorPosY() < px(32);
    const bool clicked = ImGui::InvisibleButton("header", {share_of_row(1), px(32)});
    ImGui::SetCursorPosY(ImGui::GetCursorPosY() - ImGui::GetStyle().ItemSpacing.y);
    const ImVec2 low = ImGui::GetItemRectMin();
    const ImVec2 high = ImGui::GetItemRectMax();
    const float y = (low.y + high.y - ImGui::GetFontSize()) / 2;
    const uint32_t color = ImGui::IsItemHovered() ? ink::text : ink::quiet;
    if (!first) ImGui::GetWindowDrawList()->AddRectFilled(low, {high.x, low.y + 1}, ink::line);

    ImGui::PushFont(theme().strong);
    text_at({low.x, y}, title, ink::text);
    const float left = low.x + text_width(title) + px(12);
    ImGui::PopFont();
    const float right = high.x - px(18);
    ImGui::PushClipRect({left, low.y}, {right, high.y}, true);
    text_at({std::max(left, right - text_width(summary)), y}, summary, color);
    ImGui::PopClipRect();
    draw_chevron({high.x - px(5), (low.y + high.y) / 2}, open, color);
    return clicked;
}

}  // namespace

Sidebar::Sidebar(std::vector<std::unique_ptr<Panel>> panels) {
    for (auto& panel : panels) sections_.push_back({std::move(panel)});
}

void Sidebar::draw_section(Section& section, Workspace& workspace, const Status& status) {
    Panel& panel = *section.panel;
    if (const bool wanted = panel.wanted(workspace.scene()); wanted != section.wanted) {
        section.open = section.wanted = wanted;
    }
    ImGui::PushID(panel.title());
    if (draw_header(panel.title(), panel.summary(workspace.scene(), status), section.open))
        section.open = !section.open;
    if (section.open) {
        panel.draw(workspace, status);
        ImGui::SetCursorPosY(ImGui::GetCursorPosY() + px(4));
    }
    ImGui::PopID();
}

float Sidebar::draw(Workspace& workspace, const Status& status, float top, float bottom) {
    const float right = px(window_margin) + px(sidebar_width);
    if (is_covered({px(window_margin), top, right, bottom}, workspace.layout())) return right;
    ImGui::SetNextWindowPos({px(window_margin), top + px(window_margin)});
    ImGui::SetNextWindowSizeConstraints({px(sidebar_width), 0},
                                        {px(sidebar_width), std::max(px(44), bottom - top - 2 * px(window_margin))});
    if (ImGui::Begin("sidebar", nullptr,
                     fixed_window | ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoBringToFrontOnFocus)) {
        ImGui::SetCursorPosY(ImGui::GetCursorPosY() + px(4));
        for (Section& section : sections_) draw_section(section, workspace, status);
        // When a panel closes, blank space takes its place rather than let the column scroll back under the pointer.
        if (ImGui::GetScrollY() > 0) {
            const float lower_edge = ImGui::GetScrollY() + ImGui::GetWindowHeight() - ImGui::GetStyle().WindowPadding.y;
            ImGui::SetCursorPosY(std::max(ImGui::GetCursorPosY(), lower_edge));
        }
        ImGui::Dummy({0, 0});
    }
    ImGui::End();
    return right;
}

}  // namespace hadal
