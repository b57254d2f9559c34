#pragma once

#include "render/deep/finder/found_minibrot.hpp"
#include "render/deep/orbit.hpp"
#include "render/scene/formula.hpp"

namespace hadal {

constexpr uint64_t max_period = 100'000'000;

// Throws InputError, saying why, if the formula can have no minibrots.
void require_minibrots(const Formula& formula);

// The minibrot of lowest period round the view's centre; or else the largest in the view; or else the nearest
// component that the centre's orbit leads to. A bulb counts only if the centre is in it, or if there is nothing else.
// This takes some ten reference orbits' time, so call it off the thread that draws. Throws Cancelled, InputError as
// above, or std::runtime_error if there is none.
FoundMinibrot find_minibrot(const View& view, const Formula& formula, BuildControl& control);

// Where to stop on the way to a minibrot.
struct MinibrotApproach {
    double share = 1;      // of the depth from where the shapes round it begin to repeat
    bool upright = false;  // or else the rotation stays
};

// `from`, with the nucleus in the middle and the stretch that the minibrot needs. All the way shows the whole of it.
View view_of(const FoundMinibrot& minibrot, View from = {}, MinibrotApproach approach = {});
// Its size to six digits: "1.90355e-2".
std::string size_text(const FoundMinibrot& minibrot);

}  // namespace hadal
