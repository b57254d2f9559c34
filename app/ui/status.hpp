#pragma once

#include <optional>
#include <string>

#include "render/paint/picture.hpp"

namespace hadal {

// What the panels show but cannot change.
struct Status {
    Picture picture;
    std::string error;  // the picture's, held steady while the view moves
    std::string device;
    std::string route;         // the way of presenting
    std::string route_reason;  // why it is not a faster one
    double frame_ms = 0;
    std::vector<std::string> exports;           // the files of the posters and the video that are being rendered
    std::optional<double> screenshot_progress;  // 0 to 1
    std::optional<double> stretch_steps;        // orbit steps so far, while the automatic stretch is being found
};

}  // namespace hadal
