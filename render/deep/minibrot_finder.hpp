#pragma once

#include "render/deep/nucleus.hpp"

namespace hadal {

constexpr uint64_t max_period = 100'000'000;

// Throws InputError, saying why, unless this is the parameter plane of z^d + c.
void require_minibrots(const Formula& formula);

// The minibrot of lowest period round the view's centre, or else the nearest component that the centre's orbit leads
// to. A bulb counts only if the centre is in it, or if there is nothing else. This takes some ten reference orbits'
// time, so call it off the thread that draws. Throws Cancelled, InputError as above, or std::runtime_error if there
// is none.
FoundMinibrot find_minibrot(const View& view, const Formula& formula, BuildControl& control);

// Shows all of the minibrot, upright, with its nucleus in the middle.
View view_of(const FoundMinibrot& minibrot);
// Its size to six digits: "1.90355e-2".
std::string size_text(const FoundMinibrot& minibrot);

}  // namespace hadal
