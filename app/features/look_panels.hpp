// The side bar's sections that work a feature, which outlives them.
#pragma once

#include "app/panels/panel.hpp"

namespace hadal {

class GradientEditor;
class NamedLooks;
class PaletteCycling;
class PaletteRack;

std::unique_ptr<Panel> make_look_panel(NamedLooks& looks);
std::unique_ptr<Panel> make_palette_panel(PaletteRack& rack, GradientEditor& editor, PaletteCycling& cycling);

}  // namespace hadal
