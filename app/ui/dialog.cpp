#include "app/ui/dialog.hpp"

#include <GLFW/glfw3.h>
#include <imgui_internal.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "app/ui/widgets.hpp"

namespace hadal {
namespace {

constexpr float card_width = 300;
constexpr float least_height = 60;

// A window too wide for the area lies over the side bar.
float left_edge(const FreeArea& area, Dialog::Side side, float width) {
    const float furthest = area.right - px(window_margin) - width;
    if (side == Dialog::Side::middle) return std::max(0.0F, std::floor((area.right - width) / 2));
    return std::max(0.0F, side == Dialog::Side::left ? std::min(area.left + px(window_margin), furthest) : furthest);
}

}  // namespace

void Dialog::open() {
    layout_->dialog = place_;
    layout_->help = false;
}

void Dialog::close() {
    if (is_open()) layout_->dialog.reset();
}

void Dialog::draw(const FreeArea& area, Shape shape, std::string_view title, std::string_view remark,
                  const std::function<void()>& contents) {
    if (!showing()) return;
    const float margin = px(window_margin);
    const float width = std::min(shape.width, std::max(area.right - 2 * margin, px(200)));
    const float tallest = std::max(area.bottom - area.top - 2 * margin, px(least_height));
    const float height = std::min(shape.height, tallest);
    const ImVec2 corner{left_edge(area, shape.side, width), area.top + margin};
    ImGui::SetNextWindowPos(corner);
    ImGui::SetNextWindowSizeConstraints({width, height}, {width, height > 0 ? height : tallest});
    ImGui::SetNextWindowBgAlpha(1);
    if (ImGui::Begin(name_, nullptr, fixed_window | ImGuiWindowFlags_AlwaysAutoResize)) {
        *place_ = {{corner.x, corner.y, corner.x + width, corner.y + ImGui::GetWindowHeight()}};
        if (closable_heading(title, remark)) close();
        contents();
    }
    ImGui::End();
}

bool is_covered(const FreeArea& place, const Layout& layout) {
    const ImRect rect(place.left, place.top, place.right, place.bottom);
    const auto covers = [&](const char* name) {
        const ImGuiWindow* window = ImGui::FindWindowByName(name);
        return window != nullptr && window->WasActive && window->Rect().Overlaps(rect);
    };
    if (layout.help) return covers("help");
    const auto dialog = layout.dialog.lock();
    return covers("cards") || (dialog && rect.Overlaps({dialog->left, dialog->top, dialog->right, dialog->bottom}));
}

Action closing_action(Layout& layout) {
    return {.shortcuts = {{GLFW_KEY_ESCAPE}},
            .run =
                [&layout] {
                    if (!std::exchange(layout.help, false)) layout.dialog.reset();
                },
            .enabled = [&layout] { return layout.help || !layout.dialog.expired(); }};
}

void draw_card(const FreeArea& area, const Layout& layout, const std::function<void()>& contents) {
    const float margin = px(window_margin);
    const float width = px(card_width);
    ImVec2 corner{left_edge(area, Dialog::Side::left, width), area.top + margin};
    if (const auto dialog = layout.dialog.lock();
        dialog && dialog->left < corner.x + width && dialog->right > corner.x) {
        corner.y = dialog->bottom + margin;
    }
    const float tallest = area.bottom - margin - corner.y;
    if (layout.help || tallest < px(least_height)) return;
    ImGui::SetNextWindowPos(corner);
    ImGui::SetNextWindowSizeConstraints({width, 0}, {width, tallest});
    ImGui::SetNextWindowBgAlpha(1);
    // Beginning a window again adds to it, which stacks the cards.
    if (ImGui::Begin("cards", nullptr, fixed_window | ImGuiWindowFlags_AlwaysAutoResize)) {
        if (ImGui::GetCursorPosY() > ImGui::GetCursorStartPos().y + ImGui::GetScrollY()) ImGui::Separator();
        contents();
    }
    ImGui::End();
}

}  // namespace hadal
