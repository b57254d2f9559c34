#include "app/platform/desktop.hpp"

#include <fmt/format.h>
#include <sys/utsname.h>

#include <cstdlib>
#include <fstream>
#include <iomanip>

namespace hadal {

bool on_wayland() {
    const char* display = std::getenv("WAYLAND_DISPLAY");
    return display != nullptr && *display != 0;
}

std::string describe_system() {
    std::string name = "Linux";
    std::ifstream release("/etc/os-release");
    for (std::string key, rest; std::getline(release >> std::ws, key, '='); std::getline(release, rest)) {
        if (key == "PRETTY_NAME") release >> std::quoted(name);
    }
    utsname kernel{};
    uname(&kernel);
    return fmt::format("{}, kernel {}{}", name, &kernel.release[0], on_wayland() ? ", Wayland" : "");
}

std::string how_to_get_ffmpeg() { return "install your distribution's ffmpeg package"; }

}  // namespace hadal
