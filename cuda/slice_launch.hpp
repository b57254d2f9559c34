// What the host and the loops of loops.cuh agree on.
#pragma once

#include "render/iterate/slice_args.hpp"

namespace hadal {

// What the warps of one slice count together. A launch needs it all zero, and leaves it so.
struct SliceCounters {
    uint32_t reserved = 0;  // items, past the warps' first chunks
    uint32_t suspended = 0;
    uint32_t warps_done = 0;
};

struct SliceLaunch {
    SliceArgs args;
    SliceCounters* counters = nullptr;  // in device memory
    SliceResult* result = nullptr;      // in pinned host memory; the last warp writes its counts
    uint32_t cycles = 0;                // after which a warp suspends its samples
};

constexpr uint32_t warp = 32;
constexpr uint32_t stage_block_threads = 128;
constexpr uint32_t stage_warps_per_multiprocessor = 32;  // at most
constexpr uint32_t largest_chunk = 128;                  // the items that a warp reserves at a time

}  // namespace hadal
