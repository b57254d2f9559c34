// What the CPU back end shares with its loops, which are compiled once for each instruction set.
#pragma once

#include <atomic>

#include "render/iterate/slice_args.hpp"
#include "render/system/clock.hpp"

namespace hadal {

// One slice, as all its threads see it.
struct Slice {
    const SliceArgs& args;
    double deadline = 0;                 // by steady_seconds
    std::atomic<uint32_t> reserved = 0;  // items; it may run past their number
    std::atomic<uint32_t> suspended = 0;
};

constexpr uint32_t slice_chunk = 64;  // the items that a thread reserves at a time
constexpr uint32_t most_lanes = 64;   // the samples that a thread works on at once, and that it may have begun

// A built-in stage or kernel. `arguments` are its bytes, at any alignment.
struct StageLoop {
    const char* key;
    void (*run)(const void* arguments, Slice& slice);
};
struct KernelLoop {
    const char* key;
    void (*run)(const void* arguments, int width, int first_row, int end_row);
};

// Each list ends with a null key.
struct Loops {
    const char* instruction_set;
    const StageLoop* stages;
    const KernelLoop* kernels;
};

// Call only the ones that the processor supports.
Loops baseline_loops();
Loops avx2_loops();
Loops avx512_loops();

}  // namespace hadal
