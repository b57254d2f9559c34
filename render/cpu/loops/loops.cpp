// Compiled once for each instruction set, with HADAL_ISA naming the namespace and HADAL_LOOPS the entry point.
// The linker keeps one copy of an inline function, whichever instruction set it was compiled for. So code here calls
// only what is always inlined or lies in that namespace, and uses no library container.
#include "render/backend/built_in_kernels.hpp"
#include "render/cpu/loops/worker_cursor.hpp"

#ifdef HADAL_SIMD
#include "render/cpu/loops/simd_compose.hpp"
#include "render/cpu/loops/simd_direct.hpp"
#include "render/cpu/loops/simd_interpreted.hpp"
#include "render/cpu/loops/simd_jumps.hpp"
#include "render/cpu/loops/simd_offsets.hpp"
#include "render/cpu/loops/simd_perturbed.hpp"
#include "render/cpu/loops/simd_shading.hpp"
#endif

namespace hadal {
namespace HADAL_ISA {
namespace {

template <IterationStage Stage>
void run_one_by_one(const Stage& stage, Slice& slice) {
    WorkerCursor<Stage> cursor(stage, slice);
    for (typename WorkerCursor<Stage>::Work work; cursor.take(work);) {
        bool running = true;
        for (bool has_time = true; has_time;) {
            running = stage.advance(work.lane);
            has_time = running && !cursor.out_of_time();
        }
        if (running) {
            cursor.suspend(work);
            break;
        }
        cursor.finish(work);
    }
    cursor.close();
}

#ifdef HADAL_SIMD
// For a stage with an `advance_together`, which is its `advance`, or a part of that, for the lanes whose bits are set.
// It returns those that still run.
template <IterationStage Stage>
void run_in_packets(const Stage& stage, Slice& slice) {
    WorkerCursor<Stage> cursor(stage, slice);
    typename WorkerCursor<Stage>::Work work[Doubles::lanes];  // NOLINT(*-avoid-c-arrays): see above
    constexpr uint32_t all = (1U << Doubles::lanes) - 1;
    uint32_t running = 0;
    do {
        for (uint32_t empty = all & ~running; empty != 0 && cursor.take(work[__builtin_ctz(empty)]); empty &= empty - 1)
            running |= empty & -empty;
        if (running == 0) break;
        const uint32_t before = running;
        running = advance_together(stage, &work[0], running);
        for (uint32_t stopped = before & ~running; stopped != 0; stopped &= stopped - 1)
            cursor.finish(work[__builtin_ctz(stopped)]);
    } while (!cursor.out_of_time());
    // A sample is saved only between rounds.
    for (; running != 0; running &= running - 1) {
        auto& own = work[__builtin_ctz(running)];
        const uint32_t bit = running & -running;
        bool goes_on = true;
        while (goes_on && own.moves != 0) goes_on = advance_together(stage, &work[0], bit) != 0;
        goes_on ? cursor.suspend(own) : cursor.finish(own);
    }
    cursor.close();
}
#endif

template <class T>
HADAL_HD T from_bytes(const void* bytes) {
    T value;
    memcpy(static_cast<void*>(&value), bytes, sizeof value);
    return value;
}

template <IterationStage Stage>
void run_stage(const void* arguments, Slice& slice) {
    const auto stage = from_bytes<Stage>(arguments);
#ifdef HADAL_SIMD
    if constexpr (BlockStage<Stage>) {
        SimdDirect<Stage>(stage, slice).run();
    } else if constexpr (InterpretedStage<Stage>) {
        SimdInterpreted<Stage>(stage, slice).run();
    } else if constexpr (PerturbedStage<Stage>) {
        SimdPerturbed<Stage>(stage, slice).run();
    } else if constexpr (requires { advance_together(stage, nullptr, 0); }) {
        run_in_packets(stage, slice);
    } else {
        run_one_by_one(stage, slice);
    }
#else
    run_one_by_one(stage, slice);
#endif
}

template <CellKernel Kernel>
[[gnu::flatten]] void visit_rows(const void* arguments, int width, int first_row, int end_row) {
    const auto kernel = from_bytes<Kernel>(arguments);
#ifdef HADAL_SIMD
    if constexpr (std::is_same_v<Kernel, ComposeKernel>) return compose_together(kernel, width, first_row, end_row);
    if constexpr (ShadingKernel<Kernel>) {
        if (BasicStack stack; stack.adopt(kernel.shading, kernel.field))
            return shade_together(kernel, stack, width, first_row, end_row);
    }
#endif
    for (int row = first_row; row < end_row; ++row) {
        for (int column = 0; column < width; ++column) kernel(column, row);
    }
}

// NOLINTBEGIN(*-avoid-c-arrays): see above
#define HADAL_STAGE_LOOP(key, ...) {#key, run_stage<__VA_ARGS__>},
#define HADAL_KERNEL_LOOP(key, ...) {#key, visit_rows<__VA_ARGS__>},
#ifdef __AVX512F__
// The others take one sample at a time, so AVX2's serve as well, and they are slow to compile.
constexpr StageLoop stages[] = {HADAL_COUNTING_STAGES(HADAL_STAGE_LOOP){}};
#else
constexpr StageLoop stages[] = {HADAL_BUILT_IN_STAGES(HADAL_STAGE_LOOP){}};
#endif
constexpr KernelLoop kernels[] = {HADAL_BUILT_IN_KERNELS(HADAL_KERNEL_LOOP){}};
// NOLINTEND(*-avoid-c-arrays)

}  // namespace
}  // namespace HADAL_ISA

Loops HADAL_LOOPS() { return {HADAL_ISA_TITLE, &HADAL_ISA::stages[0], &HADAL_ISA::kernels[0]}; }

}  // namespace hadal
