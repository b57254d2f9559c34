// Very large and small numbers as people read them. No locale is involved.
#pragma once

#include <string>

#include "render/math/wide.hpp"

namespace hadal {

// "⁻¹²".
std::string superscript(int number);
// "1.5×10⁰", "2.7×10⁴³⁰".
std::string power_of_ten(WideDouble value);
// "1.5", "9430", and from 10⁴ on as power_of_ten.
std::string zoom_text(WideDouble zoom);
// To `digits` significant digits, in a form that Decimal::parse reads: "1.5", "2.718e430".
std::string editable(WideDouble value, int digits);

}  // namespace hadal
