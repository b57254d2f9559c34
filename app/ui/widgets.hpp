// The controls that the panels are made of. Text passed to them is never read as a format.
#pragma once

#include <imgui.h>

#include <optional>
#include <string_view>
#include <utility>

#include "app/ui/theme.hpp"

namespace hadal {

// Between windows, and round them, at scale 1.
constexpr float window_margin = 12;
// For a window that the program places and sizes.
constexpr ImGuiWindowFlags fixed_window = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                                          ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoNav |
                                          ImGuiWindowFlags_NoFocusOnAppearing;

void text(std::string_view words, uint32_t color = ink::text);
void heading(std::string_view words);
// Wraps at `width`, or at the window's edge if that is 0.
void paragraph(std::string_view words, uint32_t color, float width = 0);
float text_width(std::string_view words);
// Draws without taking up room.
void text_at(ImVec2 position, std::string_view words, uint32_t color);
// For the item just before.
void tooltip(std::string_view words);

// Starts a row with a label, and leaves the cursor where the controls of every row begin.
void row_label(std::string_view label);
bool fits_as_label(std::string_view words);
// The width of each of `count` controls that share the rest of the row.
float share_of_row(int count);

// A button that is lit while it is the choice.
bool choice(const char* label, bool chosen, float width);
enum class Icon : uint8_t { more, up, down, cross };
// A small button without a frame. `hint` is its tooltip and its ImGui name.
bool icon_button(Icon icon, const char* hint, float width, bool enabled, bool lit);
// A window's heading with a cross at the end of the row. Returns whether the cross was clicked.
bool closable_heading(std::string_view title, std::string_view remark = {});
// A button that shows `current` and drops down a list. If it returns true, add the items and call end_menu.
bool begin_menu(const char* id, std::string_view current, float width);
void end_menu();
// Returns the new position, from 0 to 1, when the user moves it. The track is lit from `origin` to the knob.
std::optional<double> slider(const char* id, double position, float width, double origin = 0);
// The rest of the row, but for room for a short NumberField.
float slider_width();
// A label and a slider of that width.
std::optional<double> slider_row(const char* label, double position, double origin = 0);

// A label and a row of buttons that set `value`. Returns true if one was clicked.
template <class T>
bool pick_row(const char* label, T& value, std::initializer_list<std::pair<const char*, T>> choices) {
    row_label(label);
    const float width = share_of_row(static_cast<int>(choices.size()));
    bool clicked = false;
    for (const auto& [title, offered] : choices) {
        if (title != choices.begin()->first) ImGui::SameLine();
        if (!choice(title, offered == value, width)) continue;
        value = offered;
        clicked = true;
    }
    return clicked;
}

}  // namespace hadal
