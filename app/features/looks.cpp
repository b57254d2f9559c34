// The tools for colouring the picture, and the gallery.
#include "app/features/gallery.hpp"
#include "app/features/gradient_editor.hpp"
#include "app/features/look_panels.hpp"
#include "app/features/named_looks.hpp"
#include "app/features/palette_cycling.hpp"

namespace hadal {

Features look_features(const Context& context) {
    auto looks = std::make_unique<NamedLooks>(context);
    auto rack = std::make_unique<PaletteRack>(context);
    auto editor = std::make_unique<GradientEditor>(context.workspace, *rack);
    auto cycling = std::make_unique<PaletteCycling>(context.workspace);

    Features all;
    all.panels.push_back(make_look_panel(*looks));
    all.panels.push_back(make_palette_panel(*rack, *editor, *cycling));
    all.panels.push_back(make_colouring_panel());
    all.features.push_back(std::make_unique<Gallery>(context));
    all.features.push_back(std::move(looks));
    all.features.push_back(std::move(rack));
    all.features.push_back(std::move(editor));
    all.features.push_back(std::move(cycling));
    return all;
}

}  // namespace hadal
