#include "app/ui/overlay.hpp"

#include <algorithm>
#include <cmath>

#include "render/io/scene/formula_library.hpp"

namespace hadal {
namespace {

constexpr uint64_t overview_limit = 1500;

float caption_height() { return ImGui::GetFontSize() + px(10); }

void draw_words(ImDrawList& canvas, Vec2 position, uint32_t color, std::string_view words) {
    canvas.AddText({std::floor(to_gui(position).x), std::floor(to_gui(position).y)}, color, std::string(words).c_str());
}

}  // namespace

Inset::Inset(const FreeArea& area, Corner where) {
    const float margin = px(14);
    const float wanted = std::min(0.25F * (area.right - area.left), 0.42F * (area.bottom - area.top));
    size.width = static_cast<int>(std::clamp(wanted, px(180), px(400)));
    size.height = size.width * 3 / 4;
    const float lowest = area.bottom - margin - caption_height() - static_cast<float>(size.height);
    corner = {std::floor(area.right - margin) - static_cast<float>(size.width),
              std::floor(where == Corner::top ? area.top + margin : lowest)};
}

Inset::Inset(const FreeArea& area)
    : corner{std::floor(area.left + px(3)), std::floor(area.top + px(3))},
      size{std::max(1, static_cast<int>(area.right - area.left - px(6))),
           std::max(1, static_cast<int>(area.bottom - area.top - px(3) - caption_height()))} {}

void Inset::draw(ImDrawList& canvas, ImTextureID picture, std::string_view caption) const {
    const ImVec2 low = to_gui(corner);
    const ImVec2 high = to_gui(corner + extent_of(size));
    const ImVec2 end{high.x + px(3), high.y + caption_height()};
    canvas.AddRectFilled({low.x - px(3), low.y - px(3)}, end, ink::surface, px(8));
    canvas.AddRect({low.x - px(3), low.y - px(3)}, end, ink::line, px(8));
    if (picture != ImTextureID{}) canvas.AddImageRounded(picture, low, high, {0, 0}, {1, 1}, IM_COL32_WHITE, px(5));
    canvas.PushClipRect(low, end, true);
    draw_words(canvas, {low.x + px(5), high.y + px(5)}, ink::quiet, caption);
    canvas.PopClipRect();
}

FreeArea Inset::place() const {
    const ImVec2 low = to_gui(corner);
    const ImVec2 high = to_gui(corner + extent_of(size));
    return {low.x, low.y, high.x, high.y + caption_height()};
}

bool Inset::holds(Vec2 position) const {
    return position.x >= 0 && position.y >= 0 && position.x <= size.width && position.y <= size.height;
}

void dim_outside(ImVec2 low, ImVec2 high) {
    ImDrawList& canvas = *ImGui::GetBackgroundDrawList();
    const ImVec2 end = ImGui::GetIO().DisplaySize;
    canvas.AddRectFilled({0, 0}, {end.x, low.y}, mark_edge);
    canvas.AddRectFilled({0, high.y}, end, mark_edge);
    canvas.AddRectFilled({0, low.y}, {low.x, high.y}, mark_edge);
    canvas.AddRectFilled({high.x, low.y}, {end.x, high.y}, mark_edge);
}

void draw_ring(ImDrawList& canvas, Vec2 middle, float radius) {
    canvas.AddCircle(to_gui(middle), radius, mark_edge, 0, px(4));
    canvas.AddCircle(to_gui(middle), radius, ink::text, 0, px(2));
}

void draw_label(Vec2 position, Vec2 pivot, std::string_view words) {
    ImDrawList& canvas = *ImGui::GetBackgroundDrawList();
    const Vec2 extent{text_width(words) + px(20), caption_height()};
    const Vec2 low = position - Vec2{extent.x * pivot.x, extent.y * pivot.y};
    canvas.AddRectFilled(to_gui(low), to_gui(low + extent), ink::surface, px(8));
    draw_words(canvas, low + Vec2{px(10), px(5)}, ink::text, words);
}

Scene overview(Scene scene, Size size) {
    scene.view = framed(library_home(scene.formula), size, whole_area(size));
    scene.iterations = {.automatic = false, .limit = overview_limit};
    scene.look.range = {};
    return scene;
}

}  // namespace hadal
