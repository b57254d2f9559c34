// What portable C++ lacks for working with a std::FILE.
#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <optional>

namespace hadal {

struct CloseFile {
    void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

// Throws InputError with the cause; the caller names the file.
File open_input(const std::filesystem::path& path);

// False if not, with the cause in errno.
bool may_write(const std::filesystem::path& path);

// False if it fails, with the cause in errno.
[[nodiscard]] bool seek_to(std::FILE* file, uint64_t offset);
// Moves to the file's end and returns that offset. Nothing if it has none, as in a pipe.
std::optional<uint64_t> seek_to_end(std::FILE* file);
bool is_terminal(std::FILE* file);

enum class LockMode : uint8_t { shared, exclusive };

// Opens or makes a file, and locks it until it is closed or the process ends. Null if another lock is in the way; a
// file system without locks, as on some clusters, grants them all. Throws std::system_error if it cannot be opened.
File try_lock_file(const std::filesystem::path& path, LockMode mode);

}  // namespace hadal
