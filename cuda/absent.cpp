// Stands in for the CUDA back end and the interop in a build without nvcc.
#include "cuda/cuda_backend.hpp"
#include "cuda/interop.hpp"

namespace hadal {
namespace {

[[noreturn]] void fail() { throw CudaError("this build has no CUDA"); }

}  // namespace

std::unique_ptr<Backend> make_cuda_backend(int /*device*/) { fail(); }

std::string describe_cuda_versions() { fail(); }

std::vector<std::string> describe_cuda_devices() { fail(); }

std::optional<int> cuda_device_of_gl_context() { return std::nullopt; }

SharedBuffer::SharedBuffer(Backend& backend, unsigned /*gl_buffer*/) : backend_(backend) { fail(); }

// Not defaulted, or clang-tidy asks for that in the header, which the build with CUDA shares.
SharedBuffer::~SharedBuffer() {}

void SharedBuffer::write(const std::function<void(Pixel*)>& /*fill*/) {
    static_cast<void>(backend_);
    static_cast<void>(resource_);
    fail();
}

}  // namespace hadal
