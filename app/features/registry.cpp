#include "app/features/registry.hpp"

#include "app/features/export/screenshots.hpp"
#include "app/features/film/timeline.hpp"
#include "app/features/formula/formula_editor.hpp"
#include "app/features/library/gallery.hpp"
#include "app/features/look/layers_panel.hpp"
#include "app/features/look/palette_cycling.hpp"
#include "app/features/navigate/stretch_finder.hpp"

namespace hadal {

Features make_features(const Context& context) {
    Features all;
    const auto add = [&]<class Kind>(std::unique_ptr<Kind> feature) -> Kind& {
        Kind& added = *feature;
        all.features.push_back(std::move(feature));
        return added;
    };
    const auto julia_map = std::make_shared<View>();

    // In the order in which they see events, fill the menus, draw and finish.
    auto& stretch = add(std::make_unique<StretchFinder>(context.workspace, context.status, context.wake));
    auto& timeline = add(std::make_unique<Timeline>(context));  // before the autopilot, whose key it takes while open
    add(make_autopilot(context));  // before the mouse tools, to see the presses that they take
    add(make_mouse_tools(context));
    add(make_minibrot_tool(context));
    auto& look = add(std::make_unique<LookEditor>(context));
    add(make_trap_handles(context, look));  // before the orbit, which takes any click
    add(make_orbit_overlay(context));
    add(make_julia_inset(context, julia_map));
    add(std::make_unique<Gallery>(context));
    auto& looks = add(std::make_unique<NamedLooks>(context));
    auto& catalog = add(std::make_unique<PaletteCatalog>(context, look));
    auto& editor = add(std::make_unique<GradientEditor>(context, look, catalog));
    auto& colouring_editor = add(std::make_unique<ColouringEditor>(context, look));
    auto& colourings = add(std::make_unique<ColouringBrowser>(context, look));
    auto& layers = add(std::make_unique<LayersPanel>(context, look, editor, looks,
                                                     ColouringControls(context, look, colourings, colouring_editor)));
    auto& cycling = add(std::make_unique<PaletteCycling>(context.workspace));
    add(make_undo(context));
    if (context.restore != SessionRestore::nothing) {
        add(make_bookmarks(context));
        add(make_last_view(context));
        add(make_last_film(context));
        add(make_settings(context));
        add(make_interrupts(context));
    }
    add(make_opening(context, look, timeline));
    add(make_scene_saving(context));
    auto& formula_editor = add(std::make_unique<FormulaEditor>(context));
    add(make_poster_export(context));
    add(make_video_export(context, timeline));
    add(std::make_unique<Screenshots>(context));  // last, so that all else is saved before quitting waits for them

    all.panels.push_back(make_formula_panel(formula_editor));
    all.panels.push_back(make_julia_panel(julia_map));
    all.panels.push_back(make_look_panel(looks));
    all.panels.push_back(make_palette_panel(look, catalog, editor, cycling));
    all.panels.push_back(make_colouring_panel(look, layers));
    all.panels.push_back(make_iterations_panel());
    all.panels.push_back(make_view_panel(stretch));
    return all;
}

}  // namespace hadal
