// The interface's colours, fonts and sizes.
#pragma once

#include <cstdint>

#include "app/ui/number_field.hpp"

struct ImFont;

namespace hadal {

// Packed as ImGui packs colours.
constexpr uint32_t rgba(uint32_t red, uint32_t green, uint32_t blue, uint32_t alpha = 255) {
    return red | green << 8U | blue << 16U | alpha << 24U;
}

namespace ink {
constexpr uint32_t surface = rgba(13, 16, 23, 236);
constexpr uint32_t text = rgba(232, 236, 243);
constexpr uint32_t quiet = rgba(148, 157, 174);
constexpr uint32_t line = rgba(255, 255, 255, 22);
constexpr uint32_t control = rgba(255, 255, 255, 16);
constexpr uint32_t control_hovered = rgba(255, 255, 255, 32);
constexpr uint32_t track = rgba(255, 255, 255, 44);
constexpr uint32_t accent = rgba(104, 205, 235);
constexpr uint32_t accent_wash = rgba(104, 205, 235, 52);
constexpr uint32_t success = rgba(118, 219, 156);
constexpr uint32_t failure = rgba(255, 133, 125);
constexpr uint32_t failure_wash = rgba(255, 133, 125, 70);
}  // namespace ink

struct Theme {
    float scale = 1;
    ImFont* strong = nullptr;  // for headings
};

// The field that stands in for a slider while its value is typed.
struct TypedSlider {
    unsigned id = 0;  // the slider's in ImGui
    int frame = 0;    // in which it was last drawn
    NumberField field;
};

// What all the widgets of one ImGui context share.
struct GuiState {
    Theme theme;
    uint64_t dismissals = 0;  // the workspace's, when this lay-out began
    TypedSlider typed_slider{};
};

// Loads the fonts and styles the current ImGui context, which `state` must outlive.
void install(GuiState& state);
GuiState& gui_state();
// The theme of the current ImGui context.
const Theme& theme();
// A length given for scale 1, in whole pixels so that edges stay crisp.
float px(float length);

}  // namespace hadal
