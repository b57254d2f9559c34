// The controls that the Colouring, Palette and Layers panels share. Each changes the value that it is given.
#pragma once

#include "app/ui/number_slider.hpp"

namespace hadal {

// A slider, with room beside it for a few characters.
void plain_row(const char* label, const SceneNumber& number, double& value);
// A slider from 0 to 1, and its value in per cent or as `zero`.
void share_row(const char* label, const SceneNumber& number, double& value, const char* hint, const char* zero = "0%");

// The curves, or the scales of the Look's bands, which spread the counts up to `limit`.
void draw_curve(Gradient& gradient, Bands& bands, uint64_t limit);

// The parts of their ranges that sliders cover.
constexpr SceneNumber density_slider = slider_range(scene_number("look.density"), 1.0 / 16, 16);
constexpr SceneNumber offset_slider = slider_range(scene_number("look.offset"), 0, 1);
constexpr SceneNumber cycle_slider = slider_range(scene_number("look.cycle.iterations"), 1, 1e6);

void draw_line_settings(Layer& layer, bool with_ink);
void draw_relief_settings(Layer& layer);
void draw_settling_settings(Layer& layer);
void draw_stripe_count(Look& look);
void draw_trap_shape(Look& look);

const char* title_of(Colouring colouring);
std::string title_of(const Layer& layer);

}  // namespace hadal
