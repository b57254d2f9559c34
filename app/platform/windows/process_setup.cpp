#include "app/platform/process_setup.hpp"

#include <fcntl.h>
#include <io.h>

#include "app/platform/windows/command_line.hpp"
#include "render/system/windows/win32.hpp"
// It needs the header above.
#include <timeapi.h>

// On a laptop with two GPUs, NVIDIA's driver then gives this program's OpenGL its own, which interop needs.
extern "C" [[gnu::dllexport]] const DWORD NvOptimusEnablement = 1;  // NOLINT(readability-identifier-naming)

namespace hadal {

std::vector<std::string> set_up_process(int /*argc*/, char** /*argv*/) {
    SetDllDirectoryW(L"");  // no library is loaded from the working folder
    timeBeginPeriod(1);     // or every wait would be rounded up to 16 ms
    SetConsoleOutputCP(CP_UTF8);
    _setmode(_fileno(stdout), _O_BINARY);
    setvbuf(stderr, nullptr, _IONBF, 0);
    // Started from the desktop, it has a console to itself, which nobody wants to see.
    if (DWORD process = 0; GetConsoleProcessList(&process, 1) == 1 && is_terminal(stdout) && is_terminal(stderr))
        ShowWindow(GetConsoleWindow(), SW_HIDE);
    return arguments_of(GetCommandLineW());
}

}  // namespace hadal
