// NVRTC, loaded at run time. It needs no GPU, and a build without CUDA lacks it.
#pragma once

#include <optional>
#include <string>

namespace hadal {

// Such as "13.0"; nothing if it is not installed.
std::optional<std::string> nvrtc_version();

// The whole text that `source` is compiled in: it follows the loops and the stages, inside namespace hadal.
std::string with_stage_headers(const std::string& source);

// Machine code for cards of a generation, such as 90. Throws DeviceError with the compiler's messages.
std::string compile_with_nvrtc(const std::string& text, int generation);

}  // namespace hadal
