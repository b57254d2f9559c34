#pragma once

#include <cstdint>

namespace hadal {

enum class InstructionSet : uint8_t { baseline, avx2, avx512, avx512_ifma };

// The best that the processor has. HADAL_INSTRUCTIONS, if it is `baseline`, `avx2` or `avx512`, holds it to that.
// Throws InputError for any other value.
InstructionSet best_instruction_set();

}  // namespace hadal
