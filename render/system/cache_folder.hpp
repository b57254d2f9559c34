// A folder of files that can be made again. Faults are passed over, since other processes may use it at the same time.
#pragma once

#include <cstdint>
#include <filesystem>

namespace hadal {

// Makes it the last that `trim_cache` removes.
void mark_used(const std::filesystem::path& file);

// Removes the least recently used files with this ending, until the rest have at most `most_bytes`.
void trim_cache(const std::filesystem::path& folder, const std::filesystem::path& ending, uintmax_t most_bytes);

}  // namespace hadal
