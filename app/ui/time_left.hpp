#pragma once

#include <fmt/format.h>

#include <cmath>
#include <string>

namespace hadal {

// Such as "12 s left", for work that has done `fraction` of itself in `seconds`. Empty while it is too early to tell.
inline std::string time_left_text(double seconds, double fraction) {
    if (fraction < 0.01 && (fraction <= 0 || seconds < 20)) return "";
    const double left = seconds * (1 - fraction) / fraction;
    if (left < 100) return fmt::format("{:.0f} s left", std::ceil(left));
    if (left < 6000) return fmt::format("{:.0f} min left", left / 60);
    return fmt::format("{:.1f} h left", left / 3600);
}

}  // namespace hadal
