#include "cuda/driver.hpp"

#include <fmt/format.h>

#include "render/system/dynamic_library.hpp"

namespace hadal {
namespace {

constexpr int oldest_cuda = 12000;

Driver load_driver() {
    if (find_library_function(cuda_driver_library, "cuInit") == nullptr)
        throw DeviceError("CUDA finds no NVIDIA driver");
    const auto find = reinterpret_cast<decltype(&cuGetProcAddress_v2)>(
        find_library_function(cuda_driver_library, "cuGetProcAddress_v2"));
    const auto address_of = [&](const char* name) {
        void* address = nullptr;
        if (find != nullptr) find(name, &address, oldest_cuda, CU_GET_PROC_ADDRESS_DEFAULT, nullptr);
        if (address == nullptr)
            throw DeviceError("the NVIDIA driver is too old for CUDA 12; install version 525 or later");
        return address;
    };
    Driver loaded;
#define HADAL_DRIVER_LOAD(name) loaded.name = reinterpret_cast<decltype(loaded.name)>(address_of(#name));
    HADAL_DRIVER_FUNCTIONS(HADAL_DRIVER_LOAD)
#undef HADAL_DRIVER_LOAD
    return loaded;
}

}  // namespace

const Driver& driver() {
    static const Driver loaded = load_driver();
    return loaded;
}

void check(CUresult status, const char* doing) {
    if (status == CUDA_SUCCESS) return;
    const char* cause = nullptr;
    driver().cuGetErrorString(status, &cause);
    throw DeviceError(fmt::format("CUDA failed while {}: {} (error {})", doing,
                                  cause != nullptr ? cause : "no reason given", static_cast<int>(status)));
}

void check_room(CUresult status, Side side, const char* doing) {
    if (status == CUDA_ERROR_OUT_OF_MEMORY) throw OutOfMemory(side);
    check(status, doing);
}

}  // namespace hadal
