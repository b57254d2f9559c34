#include <cmath>

#include "app/panels/number_field.hpp"
#include "app/panels/panel.hpp"
#include "app/panels/widgets.hpp"
#include "app/panels/wording.hpp"
#include "render/color/gradient.hpp"
#include "render/io/palettes.hpp"

namespace hadal {
namespace {

constexpr int swatch_samples = 32;
constexpr int swatch_columns = 5;
constexpr double density_octaves = 4;  // the slider's reach either side of 1

std::vector<uint32_t> swatch_colors(const Palette& palette) {
    const auto byte = [](float channel) { return static_cast<uint32_t>(std::lround(channel)); };
    std::vector<uint32_t> colors;
    for (const Shade& shade : sample_gradient(palette, swatch_samples)) {
        colors.push_back(rgba(byte(shade.red), byte(shade.green), byte(shade.blue)));
    }
    return colors;
}

bool swatch(const std::vector<uint32_t>& colors, bool chosen, float width) {
    const bool clicked = ImGui::InvisibleButton("swatch", {width, px(20)});
    const ImVec2 low = ImGui::GetItemRectMin();
    const ImVec2 high = ImGui::GetItemRectMax();
    ImDrawList& canvas = *ImGui::GetWindowDrawList();

    // ImGui cannot round a gradient, so each end is a rounded cap of one colour.
    const float cap = px(4);
    canvas.AddRectFilled(low, {low.x + 2 * cap, high.y}, colors.front(), cap, ImDrawFlags_RoundCornersLeft);
    canvas.AddRectFilled({high.x - 2 * cap, low.y}, high, colors.back(), cap, ImDrawFlags_RoundCornersRight);
    const float step = (width - 2 * cap) / static_cast<float>(colors.size() - 1);
    const auto x_of = [&](size_t i) { return low.x + cap + step * static_cast<float>(i); };
    for (size_t i = 1; i < colors.size(); ++i) {
        canvas.AddRectFilledMultiColor({x_of(i - 1), low.y}, {x_of(i), high.y}, colors[i - 1], colors[i], colors[i],
                                       colors[i - 1]);
    }
    canvas.AddRect(low, high, ink::track, cap);  // dark ends would vanish into the panel
    if (chosen || ImGui::IsItemHovered()) {
        const float gap = px(2);
        canvas.AddRect({low.x - gap, low.y - gap}, {high.x + gap, high.y + gap}, chosen ? ink::text : ink::quiet,
                       cap + gap, ImDrawFlags_None, theme().scale * 1.5F);
    }
    return clicked;
}

// Slider values are rounded so that the saved scene reads well.
double to_thousandths(double value) { return std::round(value * 1000) / 1000; }

class PalettePanel final : public Panel {
public:
    PalettePanel() {
        for (const Palette& palette : builtin_palettes()) swatches_.push_back(swatch_colors(palette));
    }

    [[nodiscard]] const char* title() const override { return "Palette"; }
    [[nodiscard]] bool wanted(const Scene& /*scene*/) const override { return true; }

    [[nodiscard]] std::string summary(const Scene& scene, const Vitals& /*vitals*/) const override {
        return scene.look.palette.name;
    }

    void draw(Workspace& workspace, const Vitals& /*vitals*/) override {
        draw_swatches(workspace);
        const Look& look = workspace.scene().look;
        const auto set = [&](double Look::* member, double value) {
            workspace.edit([&](Scene& scene) { scene.look.*member = value; });
        };
        if (const auto moved = slider_row("Density", 0.5 + std::log2(look.density) / (2 * density_octaves))) {
            set(&Look::density, to_thousandths(std::exp2((*moved - 0.5) * 2 * density_octaves)));
        }
        density_.draw("##density", editable(WideDouble(look.density), 3),
                      [&](const Decimal& value) { set(&Look::density, value.to_double()); });
        if (const auto moved = slider_row("Offset", look.offset)) set(&Look::offset, to_thousandths(*moved));
        offset_.draw("##offset", editable(WideDouble(look.offset), 2),
                     [&](const Decimal& value) { set(&Look::offset, value.to_double()); });
    }

private:
    void draw_swatches(Workspace& workspace) const {
        const float width = share_of_row(swatch_columns);
        for (size_t i = 0; i < swatches_.size(); ++i) {
            const Palette& palette = builtin_palettes()[i];
            if (i % swatch_columns != 0) ImGui::SameLine();
            ImGui::PushID(static_cast<int>(i));
            if (swatch(swatches_[i], palette == workspace.scene().look.palette, width)) {
                workspace.edit([&](Scene& scene) { scene.look.palette = palette; });
            }
            tooltip(palette.name);
            ImGui::PopID();
        }
    }

    std::vector<std::vector<uint32_t>> swatches_;  // one for each built-in palette
    NumberField density_;
    NumberField offset_;
};

}  // namespace

std::unique_ptr<Panel> make_palette_panel() { return std::make_unique<PalettePanel>(); }

}  // namespace hadal
