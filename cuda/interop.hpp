// Lets CUDA write into an OpenGL buffer. Only the thread that holds the GL context calls these.
// It needs no CUDA header, and exists in builds without CUDA too, where every call fails.
#pragma once

#include <functional>
#include <optional>

#include "cuda/cuda_backend.hpp"
#include "render/color/pixel.hpp"

struct cudaGraphicsResource;

namespace hadal {

// The CUDA device that the current GL context runs on, if it runs on one.
std::optional<int> cuda_device_of_gl_context();

// A GL buffer's registration with CUDA. Destroy it before the buffer is resized or deleted.
//
// The buffer changes hands only while the back end is idle. If a kernel brings CUDA down with a handover still queued,
// the driver leaves OpenGL waiting for it for ever, and even a new context cannot be made.
class SharedBuffer {
public:
    // Throws CudaError if the buffer cannot be registered; CUDA stays usable. `backend` outlives it.
    SharedBuffer(Backend& backend, unsigned gl_buffer);
    SharedBuffer(const SharedBuffer&) = delete;
    SharedBuffer(SharedBuffer&&) = delete;
    SharedBuffer& operator=(const SharedBuffer&) = delete;
    SharedBuffer& operator=(SharedBuffer&&) = delete;
    ~SharedBuffer();

    // Maps the buffer, lets `fill` write every pixel through a pointer on Side::backend, and unmaps it.
    void write(const std::function<void(Pixel*)>& fill);

private:
    Backend& backend_;
    cudaGraphicsResource* resource_ = nullptr;
};

}  // namespace hadal
