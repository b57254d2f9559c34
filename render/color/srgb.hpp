// The sRGB transfer function, from 0 to 1 on both sides.
#pragma once

#include <cmath>

namespace hadal {

inline double srgb_to_linear(double level) {
    return level <= 0.04045 ? level / 12.92 : std::pow((level + 0.055) / 1.055, 2.4);
}

inline double linear_to_srgb(double light) {
    return light <= 0.0031308 ? light * 12.92 : 1.055 * std::pow(light, 1 / 2.4) - 0.055;
}

}  // namespace hadal
