#include "render/system/instruction_set.hpp"

#include <hwy/targets.h>

#include <algorithm>
#include <cstdlib>

#include "render/system/error.hpp"
#include "render/system/lower_case.hpp"

namespace hadal {
namespace {

InstructionSet supported_instruction_set() {
#ifdef __x86_64__
    const int64_t supported = hwy::SupportedTargets();
    if ((supported & HWY_AVX3) != 0)
        return __builtin_cpu_supports("avx512ifma") != 0 ? InstructionSet::avx512_ifma : InstructionSet::avx512;
    if ((supported & HWY_AVX2) != 0) return InstructionSet::avx2;
#endif
    return InstructionSet::baseline;
}

InstructionSet allowed_instruction_set() {
    const char* value = std::getenv("HADAL_INSTRUCTIONS");
    const std::string name = lower_case(value != nullptr ? value : "");
    if (name.empty()) return InstructionSet::avx512_ifma;
    if (name == "avx512") return InstructionSet::avx512;
    if (name == "avx2") return InstructionSet::avx2;
    if (name == "baseline") return InstructionSet::baseline;
    throw InputError("HADAL_INSTRUCTIONS must be baseline, avx2 or avx512");
}

}  // namespace

InstructionSet best_instruction_set() {
    static const InstructionSet best = std::min(supported_instruction_set(), allowed_instruction_set());
    return best;
}

}  // namespace hadal
