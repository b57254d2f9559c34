#include "app/ui/widgets.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace hadal {
namespace {

constexpr float label_width = 62;
constexpr float short_field_width = 58;

const char* begin_of(std::string_view words) { return words.empty() ? "" : &words.front(); }
const char* end_of(std::string_view words) { return std::next(begin_of(words), std::ssize(words)); }

void draw_icon(Icon icon, ImVec2 middle, uint32_t color) {
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    const float unit = theme().scale;
    const auto at = [&](float x, float y) { return ImVec2(middle.x + x * unit, middle.y + y * unit); };
    const auto stroke = [&](std::initializer_list<ImVec2> points) {
        canvas.AddPolyline(points.begin(), static_cast<int>(points.size()), color, ImDrawFlags_None, 1.5F * unit);
    };
    switch (icon) {
        case Icon::more:
            for (const float x : {-4.5F, 0.0F, 4.5F}) canvas.AddCircleFilled(at(x, 0), 1.4F * unit, color);
            break;
        case Icon::up: stroke({at(-4, 2), at(0, -2), at(4, 2)}); break;
        case Icon::down: stroke({at(-4, -2), at(0, 2), at(4, -2)}); break;
        case Icon::cross:
            stroke({at(-3.5F, -3.5F), at(3.5F, 3.5F)});
            stroke({at(-3.5F, 3.5F), at(3.5F, -3.5F)});
            break;
    }
}

}  // namespace

void text(std::string_view words, uint32_t color) {
    ImGui::PushStyleColor(ImGuiCol_Text, color);
    ImGui::TextUnformatted(begin_of(words), end_of(words));
    ImGui::PopStyleColor();
}

void heading(std::string_view words) {
    ImGui::PushFont(theme().strong);
    text(words);
    ImGui::PopFont();
}

void paragraph(std::string_view words, uint32_t color, float width) {
    ImGui::PushTextWrapPos(width > 0 ? ImGui::GetCursorPosX() + width : 0);
    text(words, color);
    ImGui::PopTextWrapPos();
}

float text_width(std::string_view words) { return ImGui::CalcTextSize(begin_of(words), end_of(words)).x; }

void text_at(ImVec2 position, std::string_view words, uint32_t color) {
    ImGui::GetWindowDrawList()->AddText(position, color, begin_of(words), end_of(words));
}

void tooltip(std::string_view words) {
    if (words.empty() || !ImGui::IsItemHovered() || ImGui::IsAnyItemActive()) return;
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(9), px(6)});
    ImGui::BeginTooltip();
    paragraph(words, ink::text, px(320));
    ImGui::EndTooltip();
    ImGui::PopStyleVar();
}

void row_label(std::string_view label) {
    const float left = ImGui::GetCursorPosX();
    ImGui::AlignTextToFramePadding();
    text(label, ink::quiet);
    ImGui::SameLine(left + px(label_width));
}

bool fits_as_label(std::string_view words) { return text_width(words) < px(label_width); }

float share_of_row(int count) {
    const auto shares = static_cast<float>(count);
    return std::floor((ImGui::GetContentRegionAvail().x - (shares - 1) * ImGui::GetStyle().ItemSpacing.x) / shares);
}

bool choice(const char* label, bool chosen, float width) {
    ImGui::PushStyleColor(ImGuiCol_Button, chosen ? ink::accent_wash : ink::control);
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered, chosen ? ink::accent_wash : ink::control_hovered);
    ImGui::PushStyleColor(ImGuiCol_Text, chosen ? ink::accent : ink::text);
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, ImGui::GetStyle().FramePadding.y});
    const bool clicked = ImGui::Button(label, {width, 0});
    ImGui::PopStyleVar();
    ImGui::PopStyleColor(3);
    return clicked;
}

bool icon_button(Icon icon, const char* hint, float width, bool enabled, bool lit) {
    const bool clicked = ImGui::InvisibleButton(hint, {width, ImGui::GetFrameHeight()});
    const ImVec2 low = ImGui::GetItemRectMin();
    const ImVec2 high = ImGui::GetItemRectMax();
    uint32_t color = enabled ? ink::quiet : ink::track;
    if (enabled && ImGui::IsItemHovered()) {
        ImGui::GetWindowDrawList()->AddRectFilled(low, high, ink::control_hovered, ImGui::GetStyle().FrameRounding);
        color = ink::text;
    }
    draw_icon(icon, {(low.x + high.x) / 2, (low.y + high.y) / 2}, lit ? ink::accent : color);
    if (enabled) tooltip(hint);
    return clicked && enabled;
}

bool closable_heading(std::string_view title, std::string_view remark) {
    const float cross = ImGui::GetFrameHeight();
    const float right = ImGui::GetCursorPosX() + share_of_row(1) - cross;
    ImGui::AlignTextToFramePadding();
    heading(title);
    ImGui::SameLine(0, px(12));
    if (ImGui::GetCursorPosX() + text_width(remark) < right) text(remark, ink::quiet);
    ImGui::SameLine(right);
    return icon_button(Icon::cross, "Close (Esc)", cross, true, false);
}

bool begin_menu(const char* id, std::string_view current, float width) {
    if (choice(fmt::format("{}###{}", current, id).c_str(), ImGui::IsPopupOpen(id), width)) ImGui::OpenPopup(id);
    if (!ImGui::IsPopupOpen(id)) return false;
    // ImGui keeps only a popup that it places itself on the screen, so this one opens towards the wider space.
    const float height = ImGui::GetIO().DisplaySize.y;
    const bool upwards = ImGui::GetItemRectMin().y > height / 2;
    const float y = upwards ? ImGui::GetItemRectMin().y - px(2) : ImGui::GetItemRectMax().y + px(2);
    ImGui::SetNextWindowPos({ImGui::GetItemRectMin().x, y}, ImGuiCond_Always, {0, upwards ? 1.0F : 0.0F});
    ImGui::SetNextWindowSizeConstraints({width, 0}, {FLT_MAX, upwards ? y : height - y});
    return ImGui::BeginPopup(id, ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoNav);
}

void end_menu() { ImGui::EndPopup(); }

std::optional<double> slider(const char* id, double position, float width, double origin) {
    const float radius = px(6);
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    ImGui::InvisibleButton(id, {std::max(width, 4 * radius), ImGui::GetFrameHeight()});
    const float left = corner.x + radius;
    const float travel = ImGui::GetItemRectSize().x - 2 * radius;
    const auto x_of = [&](double at) { return left + travel * static_cast<float>(std::clamp(at, 0.0, 1.0)); };

    // Taking hold of the knob must not move it; a press elsewhere brings it there.
    std::optional<double> moved;
    const ImGuiIO& io = ImGui::GetIO();
    float& grip = *ImGui::GetStateStorage()->GetFloatRef(ImGui::GetID(id));
    const bool on_knob = std::abs(io.MousePos.x - x_of(position)) <= radius;
    if (ImGui::IsItemActivated()) grip = on_knob ? io.MousePos.x - x_of(position) : 0;
    if (ImGui::IsItemActivated() ? !on_knob : ImGui::IsItemActive() && io.MouseDelta.x != 0) {
        moved = std::clamp((io.MousePos.x - grip - left) / travel, 0.0F, 1.0F);
    }

    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    const float y = corner.y + std::floor(ImGui::GetFrameHeight() / 2);
    const float knob = x_of(moved.value_or(position));
    const float half = px(2);
    canvas.AddRectFilled({corner.x, y - half}, {left + travel + radius, y + half}, ink::track, half);
    const float from = origin == 0 ? corner.x : x_of(origin);
    canvas.AddRectFilled({std::min(from, knob), y - half}, {std::max(from, knob), y + half}, ink::accent, half);
    if (ImGui::IsItemHovered() || ImGui::IsItemActive()) canvas.AddCircleFilled({knob, y}, px(10), ink::accent_wash);
    canvas.AddCircleFilled({knob, y}, radius, ink::text);
    return moved;
}

float slider_width() { return ImGui::GetContentRegionAvail().x - px(short_field_width); }

std::optional<double> slider_row(const char* label, double position, double origin) {
    row_label(label);
    const auto moved = slider(label, position, slider_width(), origin);
    ImGui::SameLine();
    return moved;
}

}  // namespace hadal
