#include "app/platform/desktop.hpp"

#include <fmt/format.h>

#include "render/system/dynamic_library.hpp"
#include "render/system/windows/win32.hpp"

namespace hadal {

bool on_wayland() { return false; }

std::string describe_system() {
    OSVERSIONINFOW version{};
    version.dwOSVersionInfoSize = sizeof version;
    // Unlike GetVersionEx, it tells the truth about versions later than the program's manifest knows.
    reinterpret_cast<LONG (*)(OSVERSIONINFOW*)>(find_library_function("ntdll.dll", "RtlGetVersion"))(&version);
    const auto wine = reinterpret_cast<const char* (*)()>(find_library_function("ntdll.dll", "wine_get_version"));
    return fmt::format("Windows {}.{}, build {}{}{}", version.dwMajorVersion, version.dwMinorVersion,
                       version.dwBuildNumber, wine != nullptr ? std::string(", under Wine ") + wine() : "",
                       GetSystemMetrics(SM_REMOTESESSION) != 0 ? ", remote desktop" : "");
}

std::string how_to_get_ffmpeg() { return "run `winget install ffmpeg`, or put ffmpeg.exe beside hadal.exe"; }

}  // namespace hadal
