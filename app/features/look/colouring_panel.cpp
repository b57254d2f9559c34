#include <fmt/format.h>

#include "app/features/look/layers_panel.hpp"
#include "app/features/look/look_controls.hpp"
#include "app/features/registry.hpp"

namespace hadal {
namespace {

bool can_show_roots(const Scene& scene) { return scene.look.curve != Curve::bands && may_converge(scene.formula); }

// Returns whether it is above zero.
bool strength_row(Look& look, Colouring colouring, const char* hint) {
    double strength = strength_of(look, colouring);
    share_row(title_of(colouring), part_number(&Layer::opacity), strength, hint, "Off");
    if (strength != strength_of(look, colouring)) set_strength(look, colouring, strength);
    return strength > 0;
}

void draw_basic_layers(Look& look, bool with_roots) {
    if (with_roots) strength_row(look, Colouring::roots, "Colours an orbit by the point that it converges to");
    if (strength_row(look, Colouring::filaments, "Draws the set's filaments in ink, however thin they are")) {
        edit_basic_layer(look, Colouring::filaments, [](Layer& layer) { draw_line_settings(layer, !layer.gradient); });
    }
    if (strength_row(look, Colouring::relief, "Lights the picture as a landscape"))
        edit_basic_layer(look, Colouring::relief, draw_relief_settings);
    if (strength_row(look, Colouring::stripes, "Streaks that flow towards the set")) draw_stripe_count(look);
    if (strength_row(look, Colouring::trap, "Marks where an orbit comes near a shape")) draw_trap_shape(look);
    if (strength_row(look, Colouring::settling, "Colours the inside by how fast its orbits settle"))
        edit_basic_layer(look, Colouring::settling, draw_settling_settings);
    bool by_period = strength_of(look, Colouring::period) > 0;
    if (ImGui::Checkbox("Colour the inside by period", &by_period))
        set_strength(look, Colouring::period, by_period ? period_tint : 0);
}

class ColouringPanel final : public Panel {
public:
    ColouringPanel(LookEditor& editor, LayersPanel& layers) : editor_(&editor), layers_(&layers) {}

    [[nodiscard]] const char* title() const override { return "Colouring"; }

    [[nodiscard]] std::string summary(const Scene& scene, const Status& /*status*/) const override {
        const Look& look = scene.look;
        if (!is_basic(look)) return fmt::format("{} layer{}", look.layers.size(), look.layers.size() == 1 ? "" : "s");
        const auto is_on = [&](Colouring colouring) { return strength_of(look, colouring) > 0; };
        std::string words;
        for (const auto& [name, on] : {std::pair{"bands", look.curve == Curve::bands},
                                       {"roots", can_show_roots(scene) && is_on(Colouring::roots)},
                                       {"lines", is_on(Colouring::filaments)},
                                       {"relief", is_on(Colouring::relief)},
                                       {"stripes", is_on(Colouring::stripes)},
                                       {"trap", is_on(Colouring::trap)}}) {
            if (on) words.append(words.empty() ? "" : ", ").append(name);
        }
        return words.empty() ? "smooth" : words;
    }

    void draw(Workspace& workspace, const Status& status) override {
        editor_->edit([&](Look& look) { draw_curve(look, look.bands, status.picture.limit); });
        Look look = workspace.scene().look;
        draw_basic_layers(look, can_show_roots(workspace.scene()));
        if (look != workspace.scene().look)
            workspace.attempt([&] { workspace.edit([&](Scene& scene) { scene.look = look; }); });
        if (choice("Layers", layers_->showing(), share_of_row(1))) layers_->toggle();
        tooltip("Stack colourings, each with its own gradient, blend and mask (Ctrl+L)");
    }

private:
    LookEditor* editor_;
    LayersPanel* layers_;
};

}  // namespace

std::unique_ptr<Panel> make_colouring_panel(LookEditor& editor, LayersPanel& layers) {
    return std::make_unique<ColouringPanel>(editor, layers);
}

}  // namespace hadal
