#pragma once

#include <memory>

#include "render/engine/backend.hpp"

namespace hadal {

enum class BackendChoice : uint8_t { automatic, cuda, cpu };

// What `--backend` and `--precision` say.
struct EngineOptions {
    BackendChoice backend = BackendChoice::automatic;
    Precision precision = Precision::automatic;
};

struct OpenBackend {
    std::unique_ptr<Backend> backend;
    bool is_cuda = false;
    std::string why_not_cuda;  // when `automatic` fell back to the CPU
};

// `automatic` falls back to the CPU; `cuda` throws CudaError if it cannot be had.
OpenBackend open_backend(BackendChoice choice, int cuda_device = 0);

}  // namespace hadal
