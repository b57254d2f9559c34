// What the engine needs of a processor. A back end owns memory and loops; the mathematics is in the stages and
// kernels that it is given. Any thread may call it, and each call returns when its work is done.
#pragma once

#include <span>
#include <string>

#include "render/backend/kernel.hpp"
#include "render/backend/memory.hpp"
#include "render/color/pixel.hpp"
#include "render/iterate/slice_args.hpp"
#include "render/scene/size.hpp"

namespace hadal {

enum class Precision : uint8_t { automatic, fp32, fp64 };

// The device cannot be had, or has failed. The message names what was being done, and the cause.
class DeviceError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

inline std::out_of_range unknown_kernel(std::string_view key) {
    return std::out_of_range(std::string("the back end has no kernel called ").append(key));
}

// An OpenGL buffer that a back end's kernels write into. Only the thread that holds the GL context uses it. Destroy it
// before the buffer is resized or deleted, and before the back end.
class SharedBuffer {
public:
    SharedBuffer() = default;
    SharedBuffer(const SharedBuffer&) = delete;
    SharedBuffer(SharedBuffer&&) = delete;
    SharedBuffer& operator=(const SharedBuffer&) = delete;
    SharedBuffer& operator=(SharedBuffer&&) = delete;
    virtual ~SharedBuffer() = default;

    // Maps the buffer, lets `fill` write every pixel through a pointer on Side::backend, and unmaps it.
    virtual void write(const std::function<void(Pixel*)>& fill) = 0;
};

class Backend {
public:
    Backend() = default;
    Backend(const Backend&) = delete;
    Backend(Backend&&) = delete;
    Backend& operator=(const Backend&) = delete;
    Backend& operator=(Backend&&) = delete;
    virtual ~Backend() = default;

    // Such as "NVIDIA H100" or "CPU, 16 threads, AVX-512".
    [[nodiscard]] virtual std::string name() const = 0;
    // True if FP64 runs at a quarter of FP32's rate or better.
    [[nodiscard]] virtual bool has_fast_fp64() const = 0;
    // True if both sides are the same memory.
    [[nodiscard]] virtual bool shares_host_memory() const = 0;
    // The most samples that one slice suspends.
    [[nodiscard]] virtual uint32_t most_suspended() const = 0;
    // How much more can be allocated on Side::backend now: the free memory, and the idle blocks of the cache.
    [[nodiscard]] virtual size_t available_bytes() const = 0;

    // Uninitialised, and aligned for any type. Arrays on Side::host are the ones that the back end copies to fastest.
    // Throws OutOfMemory.
    virtual Array<std::byte> allocate_bytes(size_t bytes, Side side) = 0;
    // From either side to either side.
    virtual void copy_bytes(void* to, const void* from, size_t bytes) = 0;
    // Zeroes memory on Side::backend. It alone may return early: the same thread's next call waits for it.
    virtual void clear_bytes(void* memory, size_t bytes) = 0;

    // Works for about args.seconds, or until the items are done. It takes at least one item.
    virtual SliceResult run(const StageCall& stage, const SliceArgs& args) = 0;
    // Says that a stage with this source may be run soon, so that a back end which compiles can begin.
    virtual void expect(const StageSource& /*source*/) {}
    // From now on such a stage is compiled before its first slice, as a benchmark needs.
    virtual void await_compiling() {}
    virtual void apply(const KernelCall& kernel, Size cells) = 0;

    // Throws DeviceError if OpenGL's buffer is out of this back end's reach. The back end stays usable.
    virtual std::unique_ptr<SharedBuffer> share_gl_buffer(unsigned /*gl_buffer*/) {
        throw DeviceError(name() + " has no CUDA interop");
    }

    template <class T>
    Array<T> allocate(size_t count, Side side) {
        Array<std::byte> bytes = allocate_bytes(count * sizeof(T), side);
        auto deleter = bytes.get_deleter();
        return {static_cast<T*>(static_cast<void*>(bytes.release())), std::move(deleter)};
    }

    template <class T>
    void copy(T* to, const T* from, size_t count) {
        copy_bytes(to, from, count * sizeof(T));
    }

    template <class T>
    Array<T> upload(std::span<const T> values) {
        Array<T> result = allocate<T>(values.size(), Side::backend);
        copy(result.get(), values.data(), values.size());
        return result;
    }

    // Lets `fill`, which writes to Side::backend, produce `count` values in the host's `target`.
    template <class T, class Fill>
    void fill_host(T* target, size_t count, const Fill& fill) {
        if (shares_host_memory()) return fill(target);
        const Array<T> staged = allocate<T>(count, Side::backend);
        fill(staged.get());
        copy(target, staged.get(), count);
    }
};

}  // namespace hadal
