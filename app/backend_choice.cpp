#include "app/backend_choice.hpp"

#include "cuda/cuda_backend.hpp"
#include "render/cpu/cpu_backend.hpp"

namespace hadal {

OpenBackend open_backend(BackendChoice choice, int cuda_device) {
    if (choice == BackendChoice::cpu) return {make_cpu_backend(), false, ""};
    try {
        return {make_cuda_backend(cuda_device), true, ""};
    } catch (const CudaError& error) {
        if (choice == BackendChoice::cuda) throw;
        return {make_cpu_backend(), false, error.what()};
    }
}

OpenBackend open_backend(const EngineOptions& options) {
    if (!options.device || options.backend == BackendChoice::cpu) return open_backend(options.backend);
    try {
        return open_backend(BackendChoice::cuda, *options.device);
    } catch (const CudaError& error) {
        throw CudaError("device " + std::to_string(*options.device) + ": " + error.what());
    }
}

}  // namespace hadal
