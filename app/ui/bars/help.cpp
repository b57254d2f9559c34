#include <algorithm>

#include "app/ui/bars/bars.hpp"
#include "app/ui/widgets.hpp"

namespace hadal {
namespace {

void draw_control(std::string_view keys, std::string_view title, float widest_keys) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 padding{px(7), px(3)};
    const ImVec2 end{corner.x + text_width(keys) + 2 * padding.x, corner.y + ImGui::GetFontSize() + 2 * padding.y};
    ImGui::GetWindowDrawList()->AddRectFilled(corner, end, ink::control_hovered, px(5));
    text_at({corner.x + padding.x, corner.y + padding.y}, keys, ink::text);
    ImGui::Dummy({widest_keys + 2 * padding.x + px(6), end.y - corner.y});
    ImGui::SameLine();
    ImGui::SetCursorPosY(ImGui::GetCursorPosY() + padding.y);
    text(title);
}

// The controls of one menu, or of none.
struct Group {
    const char* title;
    std::vector<const Action*> actions;
};

std::vector<Group> groups_of(std::span<const Action> actions) {
    std::vector<Group> groups;
    const auto add = [&](Menu menu, const char* title) {
        Group group{title, {}};
        for (const Action& action : actions) {
            if (action.menu == menu && !action.title.empty() && !keys_of(action).empty())
                group.actions.push_back(&action);
        }
        if (!group.actions.empty()) groups.push_back(std::move(group));
    };
    add(Menu::none, "Moving about");
    for (const auto& [menu, title] : menu_titles) add(menu, title);
    return groups;
}

// In as many columns as fit, of about equal length.
void draw_groups(const std::vector<Group>& groups) {
    const auto columns = static_cast<size_t>(std::clamp(ImGui::GetIO().DisplaySize.x / px(360), 1.0F, 3.0F));
    size_t total = 0;
    for (const Group& group : groups) total += group.actions.size() + 1;
    size_t before = 0;
    size_t column = 0;
    ImGui::BeginGroup();
    for (const Group& group : groups) {
        const size_t rows = group.actions.size() + 1;
        if (before > 0 && (before + rows / 2) * columns / total > column && column + 1 < columns) {
            ++column;
            ImGui::EndGroup();
            ImGui::SameLine(0, px(28));
            ImGui::BeginGroup();
        }
        before += rows;
        text(group.title, ink::accent);
        float widest = px(80);
        for (const Action* action : group.actions) widest = std::max(widest, text_width(keys_of(*action)));
        for (const Action* action : group.actions) draw_control(keys_of(*action), action->title, widest);
        ImGui::Spacing();
    }
    ImGui::EndGroup();
}

}  // namespace

void draw_help(std::span<const Action> actions, Layout& layout, const FreeArea& area) {
    const ImVec2 display = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({display.x / 2, (area.top + area.bottom) / 2}, ImGuiCond_Always, {0.5F, 0.5F});
    const float margins = 2 * px(window_margin);
    ImGui::SetNextWindowSizeConstraints({0, 0}, {display.x, std::max(area.bottom - area.top - margins, 1.0F)});
    ImGui::SetNextWindowBgAlpha(1);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(22), px(18)});
    constexpr ImGuiWindowFlags in_front = fixed_window & ~ImGuiWindowFlags_NoFocusOnAppearing;
    if (ImGui::Begin("help", nullptr, in_front | ImGuiWindowFlags_AlwaysAutoResize)) {
        if (closable_heading("Controls")) layout.help = false;
        draw_groups(groups_of(actions));
    }
    ImGui::End();
    ImGui::PopStyleVar();
}

}  // namespace hadal
