#include "render/cpu/cpu_backend.hpp"

#include <fmt/format.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include "render/cpu/slice.hpp"
#include "render/system/memory_limit.hpp"

namespace hadal {
namespace {

constexpr std::align_val_t alignment{64};

void* allocate_aligned(size_t bytes) {
    void* memory = operator new(bytes, alignment, std::nothrow);
    if (memory == nullptr) throw OutOfMemory(Side::host);
    return memory;
}

Loops best_loops([[maybe_unused]] InstructionSet highest) {
#ifdef __x86_64__
    const InstructionSet best = std::min(highest, best_instruction_set());
    if (best >= InstructionSet::avx512) return avx512_loops();
    if (best == InstructionSet::avx2) return avx2_loops();
#endif
    return baseline_loops();
}

template <class Loop>
auto find_loop(std::initializer_list<const Loop*> lists, std::string_view key) {
    for (const Loop* loops : lists) {
        for (; loops->key != nullptr; ++loops) {
            if (key == loops->key) return loops->run;
        }
    }
    throw unknown_kernel(key);
}

class CpuBackend final : public Backend {
public:
    CpuBackend(int threads, InstructionSet highest)
        : loops_(best_loops(highest)),
          narrower_loops_(best_loops(std::min(highest, InstructionSet::avx2))),
          threads_(threads > 0 ? threads : tbb::this_task_arena::max_concurrency()),
          arena_(threads_),
          kernel_arena_(threads_) {}

    [[nodiscard]] std::string name() const override {
        return fmt::format("CPU, {} thread{}, {}", threads_, threads_ == 1 ? "" : "s", loops_.instruction_set);
    }
    [[nodiscard]] bool has_fast_fp64() const override { return true; }
    [[nodiscard]] bool shares_host_memory() const override { return true; }
    [[nodiscard]] uint32_t most_suspended() const override {
        return static_cast<uint32_t>(threads_) * (slice_chunk + 2 * most_lanes);
    }
    [[nodiscard]] size_t available_bytes() const override { return available_memory() + memory_.idle_bytes(); }

    Array<std::byte> allocate_bytes(size_t bytes, Side /*side*/) override { return memory_.take(bytes); }
    void copy_bytes(void* to, const void* from, size_t bytes) override {
        if (bytes != 0) std::memcpy(to, from, bytes);
    }
    void clear_bytes(void* memory, size_t bytes) override { std::memset(memory, 0, bytes); }

    SliceResult run(const StageCall& stage, const SliceArgs& args) override {
        const auto loop = find_loop({loops_.stages, narrower_loops_.stages}, stage.key);
        const double began = steady_seconds();
        Slice slice{args, began + args.seconds};
        const auto work = [&](int /*thread*/) {
            // A thread that turns up late, because the others were busy, would make the slice last twice as long.
            if (slice.reserved == 0 || steady_seconds() < slice.deadline) loop(stage.arguments.data(), slice);
        };
        arena_.execute([&] { tbb::parallel_for(0, threads_, work, tbb::simple_partitioner()); });
        return {std::min(slice.reserved.load(), args.items()), slice.suspended, steady_seconds() - began};
    }

    void apply(const KernelCall& kernel, Size cells) override {
        const auto loop = find_loop({loops_.kernels}, kernel.key);
        const auto rows = [&](const tbb::blocked_range<int>& range) {
            loop(kernel.arguments.data(), cells.width, range.begin(), range.end());
        };
        kernel_arena_.execute([&] { tbb::parallel_for(tbb::blocked_range<int>(0, cells.height), rows); });
    }

private:
    Loops loops_;
    Loops narrower_loops_;  // for the stages that those lack
    int threads_;
    tbb::task_arena arena_;
    tbb::task_arena kernel_arena_;  // apart, so that the thread that draws never picks up a slice
    BlockCache memory_{allocate_aligned, [](void* memory) { operator delete(memory, alignment); }};
};

}  // namespace

std::unique_ptr<Backend> make_cpu_backend(int threads, InstructionSet highest) {
    return std::make_unique<CpuBackend>(threads, highest);
}

}  // namespace hadal
