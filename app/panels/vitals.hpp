#pragma once

#include <optional>
#include <string>

#include "render/engine/picture.hpp"

namespace hadal {

// What the panels show but cannot change.
struct Vitals {
    Picture picture;
    std::string device;
    std::string route;         // the way of presenting
    std::string route_reason;  // why it is not a faster one
    double frame_ms = 0;
    std::optional<double> screenshot_progress;  // 0 to 1
};

}  // namespace hadal
