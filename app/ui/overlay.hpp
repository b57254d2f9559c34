// What the tools draw over the picture. Marks are light on a dark edge, so that they show on any colours.
#pragma once

#include <string_view>

#include "app/ui/widgets.hpp"
#include "app/workspace/free_area.hpp"
#include "render/scene/scene.hpp"

namespace hadal {

constexpr uint32_t mark_edge = rgba(0, 0, 0, 150);

inline ImVec2 to_gui(Vec2 v) { return {static_cast<float>(v.x), static_cast<float>(v.y)}; }
inline Vec2 from_gui(ImVec2 v) { return {v.x, v.y}; }
inline Vec2 extent_of(Size size) { return {static_cast<double>(size.width), static_cast<double>(size.height)}; }

// A small picture at the area's right edge, with a line of text under it.
struct Inset {
    enum class Corner : uint8_t { top, bottom };

    Inset(const FreeArea& area, Corner where);
    // One that fills the area.
    explicit Inset(const FreeArea& area);

    // The frame, the picture if there is one yet, and the caption.
    void draw(ImDrawList& canvas, ImTextureID picture, std::string_view caption) const;
    // With its caption.
    [[nodiscard]] FreeArea place() const;
    [[nodiscard]] bool holds(Vec2 position) const;  // given from the picture's corner

    Vec2 corner;  // the picture's top left, in the window
    Size size;
};

// Darkens the picture round a rectangle, which may reach past its edges.
void dim_outside(ImVec2 low, ImVec2 high);
void draw_ring(ImDrawList& canvas, Vec2 middle, float radius);
// Words on a dark pill. `pivot` is the point of the pill that lies at `position`, from (0, 0) to (1, 1).
void draw_label(Vec2 position, Vec2 pivot, std::string_view words);

// The scene's whole set in a picture of this size, with its Look, and a limit that keeps a small picture quick.
Scene overview(Scene scene, Size size);

}  // namespace hadal
