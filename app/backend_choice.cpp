#include "app/backend_choice.hpp"

#include <fmt/format.h>

#include "app/platform/user_folders.hpp"
#include "cuda/cuda_backend.hpp"
#include "render/cpu/cpu_backend.hpp"

namespace hadal {

OpenBackend open_backend(BackendChoice choice, int cuda_device) {
    if (choice == BackendChoice::cpu) return {make_cpu_backend(), ""};
    try {
        return {make_cuda_backend(cuda_device, user_folders().cache / "kernels"), ""};
    } catch (const DeviceError& error) {
        if (choice == BackendChoice::cuda) throw;
        return {make_cpu_backend(), error.what()};
    }
}

OpenBackend open_backend(const EngineOptions& options) {
    if (!options.device || options.backend == BackendChoice::cpu) return open_backend(options.backend);
    try {
        return open_backend(BackendChoice::cuda, *options.device);
    } catch (const DeviceError& error) {
        throw DeviceError("device " + std::to_string(*options.device) + ": " + error.what());
    }
}

OpenBackend open_for_window(const EngineOptions& options) {
    if (options.device || options.backend == BackendChoice::cpu) return open_backend(options);
    return open_backend(options.backend, cuda_device_of_gl_context().value_or(0));
}

std::string describe_gpus() {
    std::string lines;
    try {
        lines = fmt::format("CUDA: {}\n", describe_cuda_versions());
        int number = 0;
        for (const std::string& device : describe_cuda_devices()) {
            lines += fmt::format("CUDA device {}: {}\n", number++, device);
        }
    } catch (const DeviceError& error) {
        lines += fmt::format("CUDA devices: none ({})\n", error.what());
    }
    return lines;
}

}  // namespace hadal
