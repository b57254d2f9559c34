#include "render/system/dynamic_library.hpp"

#include <dlfcn.h>

namespace hadal {

const char* const cuda_driver_library = "libcuda.so.1";

std::string nvrtc_library(int version) { return std::string("libnvrtc.so.").append(std::to_string(version)); }

void* find_library_function(const char* library, const char* function) {
    void* handle = dlopen(library, RTLD_NOW);
    return handle != nullptr ? dlsym(handle, function) : nullptr;
}

}  // namespace hadal
