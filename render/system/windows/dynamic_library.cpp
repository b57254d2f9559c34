#include "render/system/dynamic_library.hpp"

#include "render/system/windows/win32.hpp"

namespace hadal {

const char* const cuda_driver_library = "nvcuda.dll";

std::string nvrtc_library(int version) { return "nvrtc64_" + std::to_string(version) + "0_0.dll"; }

void* find_library_function(const char* library, const char* function) {
    HMODULE module = LoadLibraryW(utf16(library).c_str());
    return module != nullptr ? reinterpret_cast<void*>(GetProcAddress(module, function)) : nullptr;
}

}  // namespace hadal
