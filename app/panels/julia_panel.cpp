#include <array>
#include <cmath>

#include "app/panels/number_field.hpp"
#include "app/panels/panel.hpp"
#include "app/panels/widgets.hpp"
#include "app/panels/wording.hpp"

namespace hadal {
namespace {

struct Preset {
    const char* name;
    const char* re;
    const char* im;

    [[nodiscard]] Point seed() const { return {Decimal::parse(re), Decimal::parse(im)}; }
};

constexpr std::array<Preset, 9> presets{{
    {"Dragon", "-0.8", "0.156"},
    {"Seahorses", "-0.79", "0.1463"},
    {"Whorls", "0.285", "0.01"},
    {"Galaxies", "-0.4", "0.6"},
    {"Lace", "-0.7269", "0.1889"},
    {"Lightning", "-0.835", "-0.2321"},
    {"Rabbit", "-0.123", "0.745"},
    {"Dendrite", "0", "1"},
    {"Basilica", "-1", "0"},
}};

// How far a slider reaches either side of its middle, and the digits that it sets.
struct Reach {
    double radius;
    int places;
};
constexpr Reach coarse_reach{2, 3};
constexpr Reach fine_reach{0.01, 6};

// The controls for one coordinate of the seed.
class SeedAxis {
public:
    void draw(const char* label, const Decimal& value, bool fine, const NumberField::Accept& accept) {
        ImGui::PushID(label);
        const Reach reach = fine ? fine_reach : coarse_reach;
        if (!fine) {
            middle_ = value - value.rounded(reach.places);  // the digits that the slider does not set
        } else if (!was_fine_ || std::abs((value - middle_).to_double()) > reach.radius) {
            middle_ = value;
        }
        was_fine_ = fine;

        row_label(label);
        field_.draw("##value", value, false, accept);
        ImGui::SetCursorPosY(ImGui::GetCursorPosY() - px(5));
        const double position = 0.5 + (value - middle_).to_double() / (2 * reach.radius);
        if (const auto moved = slider("slider", position, share_of_row(1), 0.5)) {
            const Decimal offset = Decimal::rounded(WideDouble((*moved - 0.5) * 2 * reach.radius), reach.places);
            field_.attempt([&] { accept(middle_ + offset); });
        }
        ImGui::SetCursorPosY(ImGui::GetCursorPosY() - px(3));
        ImGui::PopID();
    }

private:
    NumberField field_;
    Decimal middle_;
    bool was_fine_ = false;
};

void draw_presets(Workspace& workspace) {
    constexpr int columns = 3;
    const float width = share_of_row(columns);
    for (size_t i = 0; i < presets.size(); ++i) {
        const Point seed = presets.at(i).seed();
        if (i % columns != 0) ImGui::SameLine();
        if (choice(presets.at(i).name, workspace.scene().formula.julia == seed, width)) workspace.set_seed(seed);
        tooltip(complex_text(seed, fine_reach.places));
    }
}

class JuliaPanel final : public Panel {
public:
    [[nodiscard]] const char* title() const override { return "Julia set"; }
    [[nodiscard]] bool wanted(const Scene& scene) const override { return scene.formula.julia.has_value(); }

    [[nodiscard]] std::string summary(const Scene& scene, const Vitals& /*vitals*/) const override {
        return scene.formula.julia ? complex_text(*scene.formula.julia, 4) : "point and press J";
    }

    void draw(Workspace& workspace, const Vitals& /*vitals*/) override {
        draw_presets(workspace);
        const std::optional<Point> current = workspace.scene().formula.julia;
        if (!current) return;
        const Point& seed = *current;
        re_.draw("Real", seed.re, fine_, [&](const Decimal& re) { workspace.set_seed({re, seed.im}); });
        im_.draw("Imag.", seed.im, fine_, [&](const Decimal& im) { workspace.set_seed({seed.re, im}); });
        const float width = share_of_row(2);
        if (choice("Fine sliders", fine_, width)) fine_ = !fine_;
        tooltip("The sliders reach 0.01 either side of the seed");
        ImGui::SameLine();
        if (choice("Leave", false, width)) workspace.toggle_julia();
        tooltip("Back to the parameter plane (J)");
    }

private:
    SeedAxis re_;
    SeedAxis im_;
    bool fine_ = false;
};

}  // namespace

std::unique_ptr<Panel> make_julia_panel() { return std::make_unique<JuliaPanel>(); }

}  // namespace hadal
