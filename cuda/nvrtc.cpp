#include "cuda/nvrtc.hpp"

#include <cuda.h>
#include <fmt/format.h>

#include <array>

#include "embedded/stage_headers.hpp"
#include "render/backend/backend.hpp"
#include "render/system/dynamic_library.hpp"

namespace hadal {
namespace {

// Declared here, since a toolkit may lack nvrtc.h. Each returns 0 for success.
struct Nvrtc {
    int (*version)(int* major, int* minor) = nullptr;
    int (*create)(void** program, const char* text, const char* name, int headers, const char* const* texts,
                  const char* const* names) = nullptr;
    int (*compile)(void* program, int count, const char* const* options) = nullptr;
    int (*code_size)(void* program, size_t* bytes) = nullptr;
    int (*code)(void* program, char* to) = nullptr;
    int (*log_size)(void* program, size_t* bytes) = nullptr;
    int (*log)(void* program, char* to) = nullptr;
    int (*destroy)(void** program) = nullptr;
};

// That of the toolkit's major version: where the system finds it, or else in the toolkit that built this.
std::optional<Nvrtc> load_nvrtc() {
    const std::string name = nvrtc_library(CUDA_VERSION / 1000);
    for (const std::string& library : {name, HADAL_TOOLKIT_LIBRARIES "/" + name}) {
        Nvrtc loaded;
        const auto find = [&]<class Function>(Function*& function, const char* symbol) {
            function = reinterpret_cast<Function*>(find_library_function(library.c_str(), symbol));
            return function != nullptr;
        };
        if (find(loaded.version, "nvrtcVersion") && find(loaded.create, "nvrtcCreateProgram") &&
            find(loaded.compile, "nvrtcCompileProgram") && find(loaded.code_size, "nvrtcGetCUBINSize") &&
            find(loaded.code, "nvrtcGetCUBIN") && find(loaded.log_size, "nvrtcGetProgramLogSize") &&
            find(loaded.log, "nvrtcGetProgramLog") && find(loaded.destroy, "nvrtcDestroyProgram"))
            return loaded;
    }
    return std::nullopt;
}

const std::optional<Nvrtc>& nvrtc() {
    static const std::optional<Nvrtc> loaded = load_nvrtc();
    return loaded;
}

}  // namespace

std::optional<std::string> nvrtc_version() {
    int major = 0;
    int minor = 0;
    if (!nvrtc() || nvrtc()->version(&major, &minor) != 0) return std::nullopt;
    return fmt::format("{}.{}", major, minor);
}

std::string with_stage_headers(const std::string& source) {
    return fmt::format("{}\nnamespace hadal {{\n{}}}\n", embedded::stage_headers(), source);
}

std::string compile_with_nvrtc(const std::string& text, int generation) {
    void* program = nullptr;
    if (!nvrtc() || nvrtc()->create(&program, text.c_str(), "formula.cu", 0, nullptr, nullptr) != 0)
        throw DeviceError("NVRTC is not installed");
    const std::string architecture = fmt::format("-arch=sm_{}", generation);
    // The host's helpers in the same headers are not marked, and never used there.
    const std::array options{"-std=c++20", "--fmad=false", "--device-as-default-execution-space", architecture.c_str()};
    const bool compiled = nvrtc()->compile(program, options.size(), options.data()) == 0;
    size_t bytes = 0;
    (compiled ? nvrtc()->code_size : nvrtc()->log_size)(program, &bytes);
    std::string result(bytes, '\0');
    (compiled ? nvrtc()->code : nvrtc()->log)(program, result.data());
    nvrtc()->destroy(&program);
    if (!compiled) throw DeviceError("NVRTC failed: " + result);
    return result;
}

}  // namespace hadal
