// What the environment says of the user's desktop.
#pragma once

#include <string>

namespace hadal {

bool on_wayland();

// The system's name and version, for a bug report.
std::string describe_system();
// A sentence without its capital and full stop.
std::string how_to_get_ffmpeg();

}  // namespace hadal
