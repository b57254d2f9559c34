#include "app/features/look/look_controls.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "app/ui/color_widgets.hpp"
#include "render/io/text.hpp"

namespace hadal {
namespace {

constexpr double degree = std::numbers::pi / 180;

constexpr std::array<Named<Curve>, 5> curves{{
    {"Every N", Curve::cycle},
    {"Linear", Curve::linear},
    {"Root", Curve::root},
    {"Log", Curve::logarithmic},
    {"Histogram", Curve::histogram},
}};

// Values of Bands::logmap.
constexpr std::array<Named<int64_t>, 3> band_scales{{{"Even", 0}, {"Root", -2}, {"Log", 1}}};

constexpr std::array<Named<TrapShape>, 3> shapes{{
    {"Point", TrapShape::point},
    {"Cross", TrapShape::cross},
    {"Ring", TrapShape::ring},
}};

// Each button is as wide as its name, plus an equal share of what is left of the row.
template <class T, size_t Count>
void choice_row(const std::array<Named<T>, Count>& choices, T& value) {
    const float gap = px(3);
    float spare = (share_of_row(1) - (Count - 1) * gap) / Count;
    for (const auto& item : choices) spare -= text_width(item.name) / Count;
    for (const auto& [name, option] : choices) {
        if (name != choices.front().name) ImGui::SameLine(0, gap);
        if (choice(std::string(name).c_str(), value == option, std::floor(text_width(name) + spare))) value = option;
    }
}

// Root and Log spread the counts up to `limit` over the 255 entries.
void draw_bands(Bands& bands, uint64_t limit) {
    const int64_t scale = bands.logmap == 0 ? 0 : (bands.logmap < -1 ? -2 : 1);
    int64_t chosen = scale;
    choice_row(band_scales, chosen);
    if (chosen != scale) bands = {bands.shift, chosen, std::max<int64_t>(static_cast<int64_t>(limit), 2)};
}

// The sky from above: overhead in the middle, the horizon at the rim.
void draw_light(Layer& relief) {
    row_label("  Light");
    const float radius = px(32);
    ImGui::InvisibleButton("light", {2 * radius, 2 * radius});
    tooltip("Drag the light: overhead in the middle, low at the rim");
    const ImVec2 middle{ImGui::GetItemRectMin().x + radius, ImGui::GetItemRectMin().y + radius};
    if (ImGui::IsItemActive() && ImGui::IsMousePosValid()) {
        const double x = ImGui::GetMousePos().x - middle.x;
        const double y = middle.y - ImGui::GetMousePos().y;
        relief.light_angle = std::fmod(std::round(std::atan2(y, x) / degree) + 360, 360);
        constexpr double lowest = scene_number("look.relief.light_height").least;
        relief.light_height = std::max(lowest, std::round(90 * (1 - std::hypot(x, y) / radius)));
    }
    const double out = radius * (1 - relief.light_height / 90);
    const ImVec2 sun{middle.x + static_cast<float>(out * std::cos(relief.light_angle * degree)),
                     middle.y - static_cast<float>(out * std::sin(relief.light_angle * degree))};
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    canvas.AddCircleFilled(middle, radius, ink::control);
    for (const float ring : {radius / 2, radius}) canvas.AddCircle(middle, ring, ink::track);
    canvas.AddLine(middle, sun, ink::accent, theme().scale);
    canvas.AddCircleFilled(sun, px(9), ink::accent_wash);
    canvas.AddCircleFilled(sun, px(5), ink::text);
    ImGui::SameLine(0, px(14));
    text(fmt::format("From {:.0f}°\n{:.0f}° high", relief.light_angle, relief.light_height), ink::quiet);
}

void draw_cycle(Gradient& gradient) {
    plain_row("Every", cycle_slider, gradient.cycle_iterations);
    text(fmt::format("{:.6g}", gradient.cycle_iterations), ink::quiet);
    tooltip("The gradient goes round once in this many iterations");
}

}  // namespace

// A dragged value keeps three digits, so that the saved scene reads well.
void plain_row(const char* label, const SceneNumber& number, double& value) {
    const std::optional<double> moved = number_slider(label, number, value);
    if (!moved) return;
    const bool dragged = ImGui::IsItemActive();
    const double scale = std::pow(10, 2 - std::floor(std::log10(std::max(std::abs(*moved), 0.1))));
    value = dragged ? std::round(*moved * scale) / scale : *moved;
}

void share_row(const char* label, const SceneNumber& number, double& value, const char* hint, const char* zero) {
    plain_row(label, number, value);
    tooltip(hint);
    text(value > 0 ? fmt::format("{:.0f}%", 100 * value) : zero, ink::quiet);
}

void draw_curve(Gradient& gradient, Bands& bands, uint64_t limit) {
    bool banded = gradient.curve == Curve::bands;
    if (banded) {
        draw_bands(bands, limit);
    } else {
        choice_row(curves, gradient.curve);
    }
    if (gradient.curve == Curve::cycle) draw_cycle(gradient);
    if (ImGui::Checkbox("Bands of whole counts", &banded)) gradient.curve = banded ? Curve::bands : Curve::logarithmic;
    tooltip("One flat colour for each count, as in Fractint");
}

void draw_line_settings(Layer& layer, bool with_ink) {
    plain_row("  Width", part_number(&Layer::width), layer.width);
    if (!with_ink) return text(fmt::format("{:.3g}", layer.width), ink::quiet);
    layer.ink = color_well("ink", layer.ink).value_or(layer.ink);
    tooltip("The ink");
}

void draw_relief_settings(Layer& layer) {
    share_row("  Gloss", part_number(&Layer::gloss), layer.gloss, "Highlights, as on metal or glaze", "Off");
    draw_light(layer);
}

void draw_settling_settings(Layer& layer) {
    ImGui::Checkbox("Only in Julia sets", &layer.julia_only);
    tooltip("Leaves the minibrots dark");
}

void draw_stripe_count(Look& look) {
    if (const auto moved = number_slider("  Count", scene_number("look.stripes.count"), look.stripe_count))
        look.stripe_count = static_cast<int>(*moved);
    text(fmt::format("{}", look.stripe_count), ink::quiet);
}

void draw_trap_shape(Look& look) {
    row_label("  Shape");
    choice_row(shapes, look.trap_shape);
}

const char* title_of(Colouring colouring) {
    switch (colouring) {
        case Colouring::count: return "Count";
        case Colouring::roots: return "Roots";
        case Colouring::stripes: return "Stripes";
        case Colouring::trap: return "Trap";
        case Colouring::relief: return "Relief";
        case Colouring::filaments: return "Lines";
        case Colouring::period: return "Period";
        case Colouring::settling: return "Settling";
        case Colouring::multiplier: return "Multiplier";
        case Colouring::edge: return "Edge";
        case Colouring::typed: return "Typed";
    }
    return "";
}

std::string title_of(const Layer& layer) { return layer.name.empty() ? title_of(layer.colouring) : layer.name; }

}  // namespace hadal
