// The side bar's sections for colouring. The features that they are given outlive them.
#pragma once

#include "app/panels/panel.hpp"

namespace hadal {

class GradientEditor;
class NamedLooks;
class PaletteCycling;
class PaletteRack;

std::unique_ptr<Panel> make_look_panel(NamedLooks& looks);
std::unique_ptr<Panel> make_palette_panel(PaletteRack& rack, GradientEditor& editor, PaletteCycling& cycling);
std::unique_ptr<Panel> make_colouring_panel();

}  // namespace hadal
