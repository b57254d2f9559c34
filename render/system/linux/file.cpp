#include "render/system/file.hpp"

#include <sys/file.h>
#include <unistd.h>

#include <cerrno>

#include "render/system/error.hpp"

namespace hadal {

File open_input(const std::filesystem::path& path) {
    File file(std::fopen(path.c_str(), "rb"));
    if (!file) throw InputError(std::generic_category().message(errno));
    return file;
}

bool may_write(const std::filesystem::path& path) { return access(path.c_str(), W_OK) == 0; }

bool seek_to(std::FILE* file, uint64_t offset) { return fseeko(file, static_cast<off_t>(offset), SEEK_SET) == 0; }

std::optional<uint64_t> seek_to_end(std::FILE* file) {
    if (fseeko(file, 0, SEEK_END) != 0) return std::nullopt;
    return ftello(file);
}

bool is_terminal(std::FILE* file) { return isatty(fileno(file)) != 0; }

File try_lock_file(const std::filesystem::path& path, LockMode mode) {
    File file(std::fopen(path.c_str(), "a+e"));
    if (!file) throw std::system_error(errno, std::generic_category());
    const int kind = mode == LockMode::shared ? LOCK_SH : LOCK_EX;
    if (flock(fileno(file.get()), kind | LOCK_NB) != 0 && errno == EWOULDBLOCK) file.reset();
    return file;
}

}  // namespace hadal
