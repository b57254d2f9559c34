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

}  // namespace hadal
