// CUDA source for stages that a GPU may compile at run time.
#pragma once

#include "render/backend/kernel.hpp"
#include "render/scene/step.hpp"

namespace hadal {

template <class Real>
constexpr const char* source_name = std::is_same_v<Real, float> ? "float" : "double";

// Defines the stage `type`, after the `definitions` that it needs. It takes the same arguments as `call`.
StageSource source_like(const StageCall& call, const std::string& definitions, const std::string& type);

// The C++ of `template <class Real> struct CompiledCycle`, which stands in for the CycleRule of these steps, with
// blocks of this many. It has the same bytes and the same results, and still reads the factors from memory.
std::string cycle_source(const std::vector<Step>& steps, uint32_t block_steps);

}  // namespace hadal
