// CUDA source for stages that a GPU may compile at run time.
#pragma once

#include "render/backend/kernel.hpp"
#include "render/scene/step.hpp"

namespace hadal {

template <class Real>
constexpr const char* source_name =
    std::is_same_v<Real, float> ? "float" : (std::is_same_v<Real, double> ? "double" : "FloatPair");

// Defines the stage `type`, after the `definitions` that it needs. Its arguments take so many bytes.
StageSource stage_source(size_t bytes, const std::string& definitions, const std::string& type);

// The C++ of `template <class Real> struct CompiledCycle`, which stands in for the CycleRule of these steps, with
// blocks of this many. It has the same bytes and the same results, and still reads the factors from memory.
std::string cycle_source(const std::vector<Step>& steps, uint32_t block_steps);

}  // namespace hadal
