// What is asked of a Look's stack, and its basic form.
//
// The basic stack has each colouring up to the settling at most once, in their order, with no name, gradient or mask.
// One strength turns each on. The Colouring panel and the short keys of a scene file set those, in any stack, on the
// lowest layer that has the colouring.
#pragma once

#include <functional>

#include "render/scene/look.hpp"

namespace hadal {

// True if a visible layer or its mask has this colouring's value. Opacity does not count, so that it can change
// without a new iteration.
bool reads(const Look& look, Colouring colouring);
// True if it needs the slope of the counts.
bool reads_slopes(const Look& look);
// True if it needs the multiplier or the settling, in a Julia set or else in a parameter plane.
bool reads_interior(const Look& look, bool is_julia);

// Those of the visible layers and their masks, each once.
std::vector<TypedColouring> typed_colourings(const Look& look);

// A visible layer of the text.
Layer new_layer(TypedColouring typed);
// A visible layer, blended as the colouring usually is.
Layer new_layer(Colouring colouring);
// The layer's own, or else the Look's.
const Gradient& gradient_of(const Look& look, const Layer& layer);

// The lowest layer of the colouring, or one that is off.
Layer basic_layer(const Look& look, Colouring colouring);
// Changes that layer. It joins the stack if it must, and leaves it once it is off and has no setting to remember.
void edit_basic_layer(Look& look, Colouring colouring, const std::function<void(Layer&)>& change);

// The relief's depth, the stripes' contrast, or else the opacity; 0 while the layer is hidden.
double strength_of(const Look& look, Colouring colouring);
// 0 hides the layer. The streaks of the count follow the stripes, unless they have been set apart.
void set_strength(Look& look, Colouring colouring, double strength);
// The strength at which the basic stack has its periods.
constexpr double period_tint = 0.3;

bool is_basic(const Look& look);

}  // namespace hadal
