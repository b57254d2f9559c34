// How a back end is told what to run: by a key, with the arguments as bytes. So it needs to know nothing of a kernel's
// type, and one that was compiled a moment ago is run like one that is built in.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "render/iterate/stage.hpp"

namespace hadal {

// Its `value` is the key of a built-in stage or kernel; see built_in_kernels.hpp.
template <class Kernel>
struct KernelKey;

// It visits each cell of a rectangle once.
template <class Kernel>
concept CellKernel = std::is_trivially_copyable_v<Kernel> && std::is_invocable_r_v<void, const Kernel&, int, int>;

// For the length of one call: it refers to the kernel that it was made from.
struct KernelCall {
    std::string_view key;
    std::span<const std::byte> arguments;

    template <CellKernel Kernel>
    KernelCall(const Kernel& kernel) : key(KernelKey<Kernel>::value), arguments(std::as_bytes(std::span(&kernel, 1))) {}
};

// CUDA source for a faster stage that takes the same arguments, saves the same state and gives the same results.
struct StageSource {
    std::string key;  // that the text defines
    std::string text;
    bool is_awaited = false;  // it is compiled before its first slice, as a benchmark needs
    // The parts of the text, for a stage that is built on this one.
    std::string definitions{};
    std::string type{};
};

// A stage with its arguments, and the sizes of what it saves.
struct StageCall {
    std::string key;
    std::vector<std::byte> arguments;
    size_t state_bytes = 0;
    size_t detector_bytes = 0;
    size_t handed_over_bytes = 0;       // of the next stage's State; 0 for a final stage
    std::optional<StageSource> source;  // a back end may compile this, and change to it between two slices

    template <IterationStage Stage>
    StageCall(const Stage& stage)
        : key(KernelKey<Stage>::value),
          state_bytes(sizeof(typename Stage::State)),
          detector_bytes(sizeof(typename Stage::Detector)) {
        static_assert(std::is_trivially_copyable_v<Stage>);
        const auto bytes = std::as_bytes(std::span(&stage, 1));
        arguments.assign(bytes.begin(), bytes.end());
        if constexpr (HandOverStage<Stage>)
            handed_over_bytes = sizeof(stage.hand_over(std::declval<typename Stage::Lane&>()));
    }
};

}  // namespace hadal
