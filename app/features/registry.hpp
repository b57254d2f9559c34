// Every feature and panel. A new one is a file of its own, and a line in `make_features`.
#pragma once

#include "app/features/feature.hpp"

namespace hadal {

// Panels are destroyed before features are, so a panel may refer to a feature.
struct Features {
    std::vector<std::unique_ptr<Feature>> features;
    std::vector<std::unique_ptr<Panel>> panels;  // of the side bar, from the top
};

Features make_features(const Context& context);

class FormulaEditor;
class GradientEditor;
class LayersPanel;
class LookEditor;
class NamedLooks;
class PaletteCatalog;
class PaletteCycling;
class StretchFinder;
class Timeline;

// A feature that nothing else refers to has no header, and is made by one of these.
std::unique_ptr<Feature> make_autopilot(const Context& context);
std::unique_ptr<Feature> make_mouse_tools(const Context& context);
std::unique_ptr<Feature> make_minibrot_tool(const Context& context);
std::unique_ptr<Feature> make_orbit_overlay(const Context& context);
// `map` is the view of the parameter plane round the seed, which the inset keeps up to date.
std::unique_ptr<Feature> make_julia_inset(const Context& context, std::shared_ptr<View> map);
std::unique_ptr<Feature> make_trap_handles(const Context& context, LookEditor& editor);
std::unique_ptr<Feature> make_undo(const Context& context);
std::unique_ptr<Feature> make_bookmarks(const Context& context);
std::unique_ptr<Feature> make_last_view(const Context& context);
std::unique_ptr<Feature> make_last_film(const Context& context);
std::unique_ptr<Feature> make_settings(const Context& context);
std::unique_ptr<Feature> make_interrupts(const Context& context);
std::unique_ptr<Feature> make_opening(const Context& context, LookEditor& look, Timeline& timeline);
std::unique_ptr<Feature> make_scene_saving(const Context& context);
std::unique_ptr<Feature> make_poster_export(const Context& context);
std::unique_ptr<Feature> make_video_export(const Context& context, Timeline& timeline);

std::unique_ptr<Panel> make_formula_panel(FormulaEditor& editor);
// The sliders are as fine as the inset's `map` is.
std::unique_ptr<Panel> make_julia_panel(std::shared_ptr<const View> map);
std::unique_ptr<Panel> make_look_panel(NamedLooks& looks);
std::unique_ptr<Panel> make_palette_panel(LookEditor& look, PaletteCatalog& catalog, GradientEditor& editor,
                                          PaletteCycling& cycling);
std::unique_ptr<Panel> make_colouring_panel(LookEditor& editor, LayersPanel& layers);
std::unique_ptr<Panel> make_iterations_panel();
std::unique_ptr<Panel> make_view_panel(StretchFinder& stretch);

}  // namespace hadal
