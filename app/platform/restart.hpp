#pragma once

#include <string>
#include <vector>

namespace hadal {

// Replaces this process by a new run of the same program, whatever its other threads are doing. The first argument is
// the path of a temporary file that holds `file_text`, and `options` follow. Throws std::system_error if it cannot.
[[noreturn]] void restart_program(const std::string& file_text, std::vector<std::string> options);

}  // namespace hadal
