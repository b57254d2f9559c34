#include "cuda/cuda_backend.hpp"

#include <fmt/format.h>

#include <array>
#include <bit>

#include "cuda/interop.hpp"
#include "cuda/kernel_table.hpp"
#include "cuda/nvrtc.hpp"
#include "cuda/slice_launch.hpp"
#include "cuda/slice_pacer.hpp"
#include "cuda/stage_compiler.hpp"
#include "render/system/clock.hpp"

namespace hadal {
namespace {

CUdeviceptr address_of(const void* memory) { return std::bit_cast<CUdeviceptr>(memory); }

void* allocate_on_device(size_t bytes) {
    CUdeviceptr memory = 0;
    check_room(driver().cuMemAlloc(&memory, bytes), Side::backend, "allocating memory");
    return std::bit_cast<void*>(memory);
}

void* allocate_pinned(size_t bytes) {
    void* memory = nullptr;
    check_room(driver().cuMemAllocHost(&memory, bytes), Side::host, "allocating memory");
    return memory;
}

uint32_t parts(size_t whole, uint32_t part) { return static_cast<uint32_t>((whole + part - 1) / part); }

struct Extent {
    uint32_t x = 1;
    uint32_t y = 1;
};

// Every kernel takes its own arguments, and then those of its loop.
void launch(CUfunction function, Extent blocks, Extent threads, const void* own, const void* of_loop) {
    std::array<void*, 2> arguments{const_cast<void*>(own), const_cast<void*>(of_loop)};
    check_room(driver().cuLaunchKernel(function, blocks.x, blocks.y, 1, threads.x, threads.y, 1, 0,
                                       CU_STREAM_PER_THREAD, arguments.data(), nullptr),
               Side::backend, "starting a kernel");
}

class CudaBackend final : public Backend {
public:
    CudaBackend(int device, const std::filesystem::path& kernel_folder)
        : device_(device),
          compiler_(kernels_,
                    10 * attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR) +
                        attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR),
                    kernel_folder) {
        CudaBackend::clear_bytes(counters_.get(), sizeof(SliceCounters));
        Device::wait("starting the device");
    }
    CudaBackend(const CudaBackend&) = delete;
    CudaBackend(CudaBackend&&) = delete;
    CudaBackend& operator=(const CudaBackend&) = delete;
    CudaBackend& operator=(CudaBackend&&) = delete;
    ~CudaBackend() override { static_cast<void>(device_.try_select()); }  // for what the members give back

    [[nodiscard]] std::string name() const override { return name_; }
    [[nodiscard]] bool has_fast_fp64() const override { return fp64_slowdown_ <= 4; }
    [[nodiscard]] bool shares_host_memory() const override { return false; }
    [[nodiscard]] uint32_t most_suspended() const override {
        return multiprocessors_ * stage_warps_per_multiprocessor * (warp + largest_chunk);
    }
    [[nodiscard]] size_t available_bytes() const override {
        device_.select();
        size_t free_bytes = 0;
        size_t total_bytes = 0;
        check(driver().cuMemGetInfo(&free_bytes, &total_bytes), "reading the free memory");
        return free_bytes + device_memory_.idle_bytes();
    }

    Array<std::byte> allocate_bytes(size_t bytes, Side side) override {
        device_.select();
        return (side == Side::host ? pinned_memory_ : device_memory_).take(bytes);
    }

    void copy_bytes(void* to, const void* from, size_t bytes) override {
        device_.select();
        check(driver().cuMemcpyAsync(address_of(to), address_of(from), bytes, CU_STREAM_PER_THREAD), "copying");
        Device::wait("copying");
    }

    void clear_bytes(void* memory, size_t bytes) override {
        device_.select();
        check(driver().cuMemsetD8Async(address_of(memory), 0, bytes, CU_STREAM_PER_THREAD), "clearing memory");
    }

    SliceResult run(const StageCall& stage, const SliceArgs& args) override {
        device_.select();
        const Driver& cuda = driver();
        const std::scoped_lock lock(slice_mutex_);
        const KernelTable::Kernel kernel = kernels_.find(compiler_.key_for(stage));
        // No more blocks than the device holds at once, since a block that began late would also end late.
        const uint32_t each =
            std::min<uint32_t>(kernel.resident_blocks, stage_warps_per_multiprocessor * warp / stage_block_threads);
        const uint32_t blocks = std::min(each * multiprocessors_, parts(args.items(), stage_block_threads));

        const auto launching = device_.launching();
        const double began = steady_seconds();
        const SliceLaunch slice{args, counters_.get(), result_.get(), pacer_.begin(args.seconds, began)};
        if (args.timed) check(cuda.cuEventRecord(began_.get(), CU_STREAM_PER_THREAD), "timing a slice");
        launch(kernel.function, {blocks}, {stage_block_threads}, stage.arguments.data(), &slice);
        if (args.timed) check(cuda.cuEventRecord(ended_.get(), CU_STREAM_PER_THREAD), "timing a slice");
        // Once two slices running have used all their time, the next most likely will too, and spinning gains nothing.
        Device::wait("iterating", full_slices_ >= 2 ? 0 : args.seconds + Device::usual_spin_seconds);
        const double ended = steady_seconds();
        pacer_.end(result_[0].suspended != 0 || result_[0].taken < args.items(), ended);
        compiler_.note_time(stage, ended - began);
        full_slices_ = result_[0].suspended != 0 ? std::min(full_slices_ + 1, 2) : 0;
        float milliseconds = 0;
        if (args.timed) check(cuda.cuEventElapsedTime(&milliseconds, began_.get(), ended_.get()), "timing a slice");
        return {result_[0].taken, result_[0].suspended, milliseconds / 1e3};
    }

    void expect(const StageSource& source) override {
        device_.select();
        const std::scoped_lock lock(slice_mutex_);
        compiler_.expect(source);
    }

    void await_compiling() override {
        const std::scoped_lock lock(slice_mutex_);
        compiler_.await_all();
    }

    void apply(const KernelCall& kernel, Size cells) override {
        device_.select();
        CUfunction function = kernels_.find(kernel.key).function;
        constexpr uint32_t side = 16;
        const Extent blocks{parts(std::max(cells.width, 1), side), parts(std::max(cells.height, 1), side)};
        const auto launching = device_.launching();
        launch(function, blocks, {side, side}, kernel.arguments.data(), &cells);
        Device::wait("running a kernel");
    }

    std::unique_ptr<SharedBuffer> share_gl_buffer(unsigned gl_buffer) override {
        return register_gl_buffer(device_, gl_buffer);
    }

private:
    [[nodiscard]] int attribute(CUdevice_attribute which) const { return device_attribute(device_.id(), which); }

    Device device_;
    std::string name_ = device_name(device_.id());
    uint32_t multiprocessors_ = attribute(CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT);
    int fp64_slowdown_ = attribute(CU_DEVICE_ATTRIBUTE_SINGLE_TO_DOUBLE_PRECISION_PERF_RATIO);
    SlicePacer pacer_{attribute(CU_DEVICE_ATTRIBUTE_CLOCK_RATE) * 1e3};
    KernelTable kernels_;
    // Any thread may give a block back.
    BlockCache device_memory_{allocate_on_device, [this](void* memory) {
                                  if (device_.try_select() == CUDA_SUCCESS) driver().cuMemFree(address_of(memory));
                              }};
    BlockCache pinned_memory_{allocate_pinned, [this](void* memory) {
                                  if (device_.try_select() == CUDA_SUCCESS) driver().cuMemFreeHost(memory);
                              }};

    std::mutex slice_mutex_;  // guards all that follows
    StageCompiler compiler_;
    Array<SliceCounters> counters_ = allocate<SliceCounters>(1, Side::backend);
    Array<SliceResult> result_ = allocate<SliceResult>(1, Side::host);
    Event began_ = make_event();
    Event ended_ = make_event();
    int full_slices_ = 0;  // the last ones, up to two, that ran out of time
};

std::string version_text(int version) { return fmt::format("{}.{}", version / 1000, version % 1000 / 10); }

}  // namespace

std::unique_ptr<Backend> make_cuda_backend(int device, const std::filesystem::path& kernel_folder) {
    try {
        return std::make_unique<CudaBackend>(device, kernel_folder);
    } catch (const OutOfMemory&) {
        throw DeviceError("CUDA failed while starting the device: out of memory");
    }
}

std::string describe_cuda_versions() {
    int newest = 0;  // that the driver can run
    check(driver().cuDriverGetVersion(&newest), "looking for a driver");
    return fmt::format("built with {}, driver for {}, NVRTC {}", version_text(CUDA_VERSION), version_text(newest),
                       nvrtc_version().value_or("not found"));
}

std::vector<std::string> describe_cuda_devices() {
    int count = 0;
    check(driver().cuInit(0), "counting the devices");
    check(driver().cuDeviceGetCount(&count), "counting the devices");
    std::vector<std::string> lines;
    for (int number = 0; number < count; ++number) {
        const CUdevice device = find_device(number);
        size_t bytes = 0;
        check(driver().cuDeviceTotalMem(&bytes, device), "reading the device's memory");
        lines.push_back(
            fmt::format("{}, compute capability {}.{}, {} MiB, FP64 at 1/{} of FP32", device_name(device),
                        device_attribute(device, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR),
                        device_attribute(device, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR), bytes >> 20U,
                        device_attribute(device, CU_DEVICE_ATTRIBUTE_SINGLE_TO_DOUBLE_PRECISION_PERF_RATIO)));
    }
    return lines;
}

}  // namespace hadal
