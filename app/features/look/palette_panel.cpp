#include <fmt/format.h>

#include <cmath>

#include "app/features/look/gradient_editor.hpp"
#include "app/features/look/look_controls.hpp"
#include "app/features/look/palette_cycling.hpp"
#include "app/features/registry.hpp"
#include "app/ui/color_widgets.hpp"
#include "app/ui/number_slider.hpp"
#include "app/ui/wording.hpp"

namespace hadal {
namespace {

constexpr int swatch_samples = 32;
constexpr int swatch_columns = 5;
constexpr SceneNumber speed_slider{"speed",
                                   "the speed",
                                   -PaletteCycling::fastest,
                                   PaletteCycling::fastest,
                                   Interpolation::linear,
                                   {NumberAccess::Kind::real, nullptr}};

bool swatch(const std::vector<uint32_t>& colors, bool chosen, float width) {
    const bool clicked = ImGui::InvisibleButton("swatch", {width, px(20)});
    if (ImGui::IsItemVisible()) draw_gradient(colors, ImGui::GetItemRectMin(), ImGui::GetItemRectMax());
    ring_item(chosen, px(4));
    return clicked;
}

class PalettePanel final : public Panel {
public:
    PalettePanel(LookEditor& look, PaletteCatalog& catalog, GradientEditor& editor, PaletteCycling& cycling)
        : look_(&look), catalog_(&catalog), editor_(&editor), cycling_(&cycling) {}

    [[nodiscard]] const char* title() const override { return "Palette"; }

    [[nodiscard]] std::string summary(const Scene& scene, const Status& /*status*/) const override {
        return look_->gradient().palette.name + (scene.look.range.automatic ? "" : ", locked");
    }

    void draw(Workspace& /*workspace*/, const Status& /*status*/) override {
        if (const Layer* owner = look_->gradient_owner())
            paragraph(fmt::format("Of the layer '{}'", title_of(*owner)), ink::quiet);
        draw_swatches(look_->gradient().palette);
        if (look_->gradient().curve == Curve::cycle) {
            draw_number("Every", cycle_slider, &Gradient::cycle_iterations, cycle_, 6);
        } else {
            draw_number("Density", density_slider, &Gradient::density, density_, 3);
        }
        draw_number("Offset", offset_slider, &Gradient::offset, offset_, 2);
        draw_tools();
        look_->draw_lock();
        if (!catalog_->is_own(look_->gradient().palette)) return;
        if (choice("Remove from the list", false, share_of_row(1))) catalog_->remove_chosen();
        tooltip("The picture keeps its colours, and the palette's file moves to the folder 'deleted'");
    }

private:
    void draw_number(const char* label, const SceneNumber& slider, double Gradient::* member, NumberField& field,
                     int digits) {
        look_->edit_gradient([&](Gradient& gradient) { plain_row(label, slider, gradient.*member); });
        field.draw(fmt::format("##{} field", label).c_str(), editable(WideDouble(look_->gradient().*member), digits),
                   [&](const Decimal& value) {
                       look_->edit_gradient([&](Gradient& gradient) { gradient.*member = value.to_double(); });
                   });
    }

    void draw_swatches(const Palette& current) {
        const float width = share_of_row(swatch_columns);
        const std::vector<Palette>& palettes = catalog_->palettes();
        if (std::exchange(revision_, catalog_->revision()) != catalog_->revision()) swatches_.clear();
        for (size_t i = 0; i < palettes.size(); ++i) {
            if (i == swatches_.size()) swatches_.push_back(gradient_colors(palettes[i], swatch_samples));
            if (i % swatch_columns != 0) ImGui::SameLine();
            ImGui::PushID(static_cast<int>(i));
            if (swatch(swatches_[i], palettes[i] == current, width)) catalog_->choose(palettes[i]);
            tooltip(palettes[i].name);
            ImGui::PopID();
        }
    }

    void draw_tools() {
        const float width = share_of_row(3);
        if (choice("Edit", editor_->showing(), width)) editor_->toggle();
        tooltip("Change the gradient, and save it as your own (E)");
        ImGui::SameLine();
        if (choice("Random", false, width)) catalog_->choose_random();
        tooltip("A new gradient of hues that go together (N)");
        ImGui::SameLine();
        if (choice("Cycle", cycling_->running(), width)) cycling_->toggle();
        tooltip("Run the colours through the picture (C)");
        if (!cycling_->running()) return;
        double speed = cycling_->speed();
        plain_row("Speed", speed_slider, speed);
        tooltip("Turns of the gradient a second");
        text(fmt::format("{:.2f}", speed), ink::quiet);
        cycling_->set_speed(speed);
    }

    LookEditor* look_;
    PaletteCatalog* catalog_;
    GradientEditor* editor_;
    PaletteCycling* cycling_;
    std::vector<std::vector<uint32_t>> swatches_;  // one for each of the catalog's palettes
    int revision_ = 0;                             // of the catalog, when they were made
    NumberField density_;
    NumberField cycle_;
    NumberField offset_;
};

}  // namespace

std::unique_ptr<Panel> make_palette_panel(LookEditor& look, PaletteCatalog& catalog, GradientEditor& editor,
                                          PaletteCycling& cycling) {
    return std::make_unique<PalettePanel>(look, catalog, editor, cycling);
}

}  // namespace hadal
