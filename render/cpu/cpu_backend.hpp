#pragma once

#include <memory>

#include "render/backend/backend.hpp"
#include "render/system/instruction_set.hpp"

namespace hadal {

// `threads` of 0 means all of the machine's. It uses the best instruction set that the processor has, up to `highest`.
std::unique_ptr<Backend> make_cpu_backend(int threads = 0, InstructionSet highest = InstructionSet::avx512);

}  // namespace hadal
