#include "render/system/memory_limit.hpp"

#include <algorithm>

#include "render/system/windows/win32.hpp"

namespace hadal {

size_t available_memory(const std::string& /*root*/) {
    MEMORYSTATUSEX status{};
    status.dwLength = sizeof status;
    GlobalMemoryStatusEx(&status);
    // Windows promises no more than it can page out.
    return std::min(status.ullAvailPhys, status.ullAvailPageFile);
}

}  // namespace hadal
