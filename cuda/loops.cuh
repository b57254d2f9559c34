// The GPU's two loops: one runs a stage for a slice, the other visits each cell once. For nvcc and NVRTC.
#pragma once

#include "cuda/slice_launch.hpp"
#include "render/scene/size.hpp"

// Lets a kernel refer to its argument without a copy for each thread. Cards before Volta lack it.
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 700
#define HADAL_IN_PLACE
#else
#define HADAL_IN_PLACE __grid_constant__
#endif

// These define the kernel that a back end runs under `key`, for a type that follows it.
#define HADAL_DEFINE_STAGE(key, ...)                                                                      \
    extern "C" __global__ void __launch_bounds__(stage_block_threads, least_resident_blocks<__VA_ARGS__>) \
        hadal_##key(const HADAL_IN_PLACE __VA_ARGS__ stage, const HADAL_IN_PLACE SliceLaunch launch) {    \
        run_stage(stage, launch);                                                                         \
    }
#define HADAL_DEFINE_KERNEL(key, ...)                                                             \
    extern "C" __global__ void hadal_##key(const HADAL_IN_PLACE __VA_ARGS__ kernel, Size cells) { \
        visit_cell(kernel, cells);                                                                \
    }

namespace hadal {

// The blocks of a stage that a multiprocessor must hold at once, which bounds its registers; 0 leaves that to the
// compiler.
template <class Stage>
constexpr int least_resident_blocks = 0;

constexpr uint32_t whole_warp = 0xffffffffU;
// Samples are quick if a warp gets through this many in a round.
constexpr uint32_t quick_samples = 16;

__device__ inline uint32_t lane_id() { return threadIdx.x % warp; }

// This lane's rank among those in `lanes`.
__device__ inline uint32_t rank_in(uint32_t lanes) { return __popc(lanes & ((1U << lane_id()) - 1)); }

// One atomic addition for the whole warp; every lane gets the old value.
__device__ inline uint32_t warp_add(uint32_t* counter, uint32_t amount) {
    return __shfl_sync(whole_warp, lane_id() == 0 ? atomicAdd(counter, amount) : 0, 0);
}

__device__ inline void report_if_last(const SliceLaunch& launch, uint32_t warps) {
    __syncthreads();
    if (threadIdx.x != 0) return;
    __threadfence();
    constexpr uint32_t block_warps = stage_block_threads / warp;
    if (atomicAdd(&launch.counters->warps_done, block_warps) + block_warps != warps) return;
    launch.result->taken = min(atomicExch(&launch.counters->reserved, 0) + warps * warp, launch.args.items());
    launch.result->suspended = atomicExch(&launch.counters->suspended, 0);

    launch.counters->warps_done = 0;
}

// Much of a shallow picture ends in its first round. This takes new samples 32 at a time, without the general loop's
// bookkeeping, until some need more; it returns how the lane is then.
template <BlockStage Stage>
__device__ LaneState run_quick_ones(const Stage& stage, const SliceArgs& args, typename Stage::Lane& lane,
                                    uint32_t& item, uint32_t& next, uint32_t end) {
    while (next + warp <= end) {
        item = next + lane_id();
        next += warp;
        const auto work = args.fresh_item<typename Stage::State>(args.selection.index_of(args.first_fresh + item));
        const bool running = stage.load(work, lane) && !stage.stops_at_once(lane);
        if (__any_sync(whole_warp, running)) return running ? LaneState::running : LaneState::stopped;
        args.conclude(stage, item, lane);
    }
    return LaneState::empty;
}

// Each warp stays for the whole slice and gives a lane a new sample when its own has stopped, so a slow sample holds
// up one lane and not 32. When time is up the warp suspends what it has, however long those samples would take.
template <IterationStage Stage>
__device__ __forceinline__ void run_stage(const Stage& stage, const SliceLaunch& launch) {
    const SliceArgs& args = launch.args;
    const uint32_t began = static_cast<uint32_t>(clock());
    const auto is_late = [&] { return __any_sync(whole_warp, static_cast<uint32_t>(clock()) - began > launch.cycles); };
    const uint32_t warps = gridDim.x * (stage_block_threads / warp);
    // The items that this warp has reserved. The first chunk needs no atomic operation.
    uint32_t next = min((blockIdx.x * stage_block_threads + threadIdx.x) / warp * warp, args.items());
    uint32_t end = min(next + warp, args.items());
    bool supplied = warps * warp < args.items();
    bool late = false;
    uint32_t chunk = warp;
    uint32_t rounds = 0;  // since the last reservation

    typename Stage::Lane lane;
    uint32_t item = 0;
    LaneState state = LaneState::empty;
    for (;;) {
        if (state == LaneState::stopped) {
            args.finish(stage, item, lane);
            state = LaneState::empty;
        }
        if (late) {
            const uint32_t running = __ballot_sync(whole_warp, state == LaneState::running);
            const uint32_t first = running != 0 ? warp_add(&launch.counters->suspended, __popc(running)) : 0;
            if (state == LaneState::running) args.suspend(stage, item, lane, first + rank_in(running));
            state = LaneState::empty;
        }

        if (next == end && supplied && !late) {
            // Quick samples come in larger chunks, which spares the counter; slow ones in smaller, which share out
            // better.
            const bool near_the_end = args.items() - end < 4 * warps * largest_chunk;
            chunk = rounds * quick_samples > chunk ? warp : (near_the_end ? 2 * warp : largest_chunk);
            next = min(warps * warp + warp_add(&launch.counters->reserved, chunk), args.items());
            end = min(next + chunk, args.items());
            supplied = end < args.items();
            rounds = 0;
        }
        if constexpr (BlockStage<Stage>) {
            if (!late && args.may_conclude_at_once() && __all_sync(whole_warp, state == LaneState::empty) &&
                next + warp <= min(end, args.fresh)) {
                state = run_quick_ones(stage, args, lane, item, next, min(end, args.fresh));
                ++rounds;
                late = is_late();
                if (__all_sync(whole_warp, state == LaneState::empty)) continue;
            }
        }
        const uint32_t empty = __ballot_sync(whole_warp, state == LaneState::empty);
        if (empty == whole_warp && next == end) break;
        if (const uint32_t mine = next + rank_in(empty); state == LaneState::empty && mine < end) {
            item = mine;
            state = args.begin(stage, item, lane);
        }
        next = min(next + __popc(empty), end);

        for (int waited = 0; !late;) {
            if (state == LaneState::running && !stage.advance(lane)) state = LaneState::stopped;
            ++rounds;
            late = is_late();
            const int idle = __popc(__ballot_sync(whole_warp, state != LaneState::running));
            waited += idle;
            if (idle == warp || (waited >= Stage::patience && (next != end || supplied))) break;
        }
    }
    report_if_last(launch, warps);
}

template <class Kernel>
__device__ __forceinline__ void visit_cell(const Kernel& kernel, Size cells) {
    const int column = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
    const int row = static_cast<int>(blockIdx.y * blockDim.y + threadIdx.y);
    if (column < cells.width && row < cells.height) kernel(column, row);
}

}  // namespace hadal
