#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "app/features/registry.hpp"
#include "app/ui/color_widgets.hpp"
#include "app/ui/number_slider.hpp"
#include "render/io/text.hpp"

namespace hadal {
namespace {

constexpr double degree = std::numbers::pi / 180;

constexpr std::array<Named<Curve>, 4> curves{{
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

// Slider values are rounded so that the saved scene reads well.
double to_hundredths(double value) { return std::round(value * 100) / 100; }

// Each button is as wide as its name, plus an equal share of what is left of the row.
template <class T, size_t Count>
void choice_row(const std::array<Named<T>, Count>& choices, T& value) {
    float spare = share_of_row(Count);
    for (const auto& item : choices) spare -= text_width(item.name) / Count;
    for (const auto& [name, option] : choices) {
        if (name != choices.front().name) ImGui::SameLine();
        if (choice(std::string(name).c_str(), value == option, std::floor(text_width(name) + spare))) value = option;
    }
}

// Returns the number's value.
double look_slider(const char* label, const SceneNumber& number, Scene& scene) {
    const std::optional<double> moved = number_slider(label, number, number.access.values(scene).front());
    if (moved) number.access.set(scene, to_hundredths(*moved));
    return number.access.values(scene).front();
}

// Returns whether it is above zero.
bool strength_row(const char* label, const SceneNumber& number, Scene& scene, const char* hint) {
    const double strength = look_slider(label, number, scene);
    tooltip(hint);
    text(strength > 0 ? fmt::format("{:.0f}%", 100 * strength) : "Off", ink::quiet);
    return strength > 0;
}

// Root and Log spread the counts up to `limit` over the 255 entries.
void draw_bands(Bands& bands, uint64_t limit) {
    const int64_t scale = bands.logmap == 0 ? 0 : (bands.logmap < -1 ? -2 : 1);
    int64_t chosen = scale;
    choice_row(band_scales, chosen);
    if (chosen != scale) bands = {bands.shift, chosen, std::max<int64_t>(static_cast<int64_t>(limit), 2)};
}

void draw_curve(Look& look, uint64_t limit) {
    bool banded = look.curve == Curve::bands;
    if (banded) {
        draw_bands(look.bands, limit);
    } else {
        choice_row(curves, look.curve);
    }
    if (ImGui::Checkbox("Bands of whole counts", &banded)) look.curve = banded ? Curve::bands : Curve::logarithmic;
    tooltip("One flat colour for each count, as in Fractint");
}

bool can_show_roots(const Scene& scene) { return scene.look.curve != Curve::bands && may_converge(scene.formula); }

void draw_filaments(Scene& scene) {
    const char* hint = "Draws the set's filaments in ink, however thin they are";
    if (!strength_row("Lines", scene_number("look.filaments.strength"), scene, hint)) return;
    look_slider("  Width", scene_number("look.filaments.width"), scene);
    Filaments& filaments = scene.look.filaments;
    filaments.ink = color_well("ink", filaments.ink).value_or(filaments.ink);
    tooltip("The ink");
}

// The sky from above: overhead in the middle, the horizon at the rim.
void draw_light(Relief& relief) {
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

void draw_relief(Scene& scene) {
    if (!strength_row("Relief", scene_number("look.relief.depth"), scene, "Lights the picture as a landscape")) return;
    strength_row("  Gloss", scene_number("look.relief.gloss"), scene, "Highlights, as on metal or glaze");
    draw_light(scene.look.relief);
}

void draw_stripes(Scene& scene) {
    const char* hint = "Streaks that flow towards the set";
    if (!strength_row("Stripes", scene_number("look.stripes.strength"), scene, hint)) return;
    text(fmt::format("{}", look_slider("  Count", scene_number("look.stripes.count"), scene)), ink::quiet);
}

void draw_trap(Scene& scene) {
    const char* hint = "Marks where an orbit comes near a shape";
    if (!strength_row("Trap", scene_number("look.trap.strength"), scene, hint)) return;
    row_label("  Shape");
    choice_row(shapes, scene.look.trap.shape);
}

class ColouringPanel final : public Panel {
public:
    [[nodiscard]] const char* title() const override { return "Colouring"; }

    [[nodiscard]] std::string summary(const Scene& scene, const Status& /*status*/) const override {
        const Look& look = scene.look;
        std::string words;
        for (const auto& [name, strength] : {std::pair{"bands", look.curve == Curve::bands ? 1.0 : 0.0},
                                             {"roots", can_show_roots(scene) ? look.roots.strength : 0.0},
                                             {"lines", look.filaments.strength},
                                             {"relief", look.relief.depth},
                                             {"stripes", look.stripes.strength},
                                             {"trap", look.trap.strength}}) {
            if (strength > 0) words.append(words.empty() ? "" : ", ").append(name);
        }
        return words.empty() ? "smooth" : words;
    }

    void draw(Workspace& workspace, const Status& status) override {
        Scene edited;  // only its Look counts
        Look& look = edited.look;
        look = workspace.scene().look;
        draw_curve(look, status.picture.limit);
        if (can_show_roots(workspace.scene())) {
            strength_row("Roots", scene_number("look.roots.strength"), edited,
                         "Colours an orbit by the point that it converges to");
        }
        draw_filaments(edited);
        draw_relief(edited);
        draw_stripes(edited);
        draw_trap(edited);
        ImGui::Checkbox("Colour the inside by period", &look.inside_by_period);
        if (look != workspace.scene().look) workspace.edit([&](Scene& scene) { scene.look = look; });
    }
};

}  // namespace

std::unique_ptr<Panel> make_colouring_panel() { return std::make_unique<ColouringPanel>(); }

}  // namespace hadal
