#include "render/system/file.hpp"

#include <fcntl.h>
#include <io.h>

#include <bit>

#include "render/system/error.hpp"
#include "render/system/windows/win32.hpp"

namespace hadal {

File open_file(const std::filesystem::path& path, DWORD access, DWORD creation) {
    HANDLE handle = CreateFileW(path.c_str(), access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                                creation, FILE_ATTRIBUTE_NORMAL, nullptr);
    if (handle == INVALID_HANDLE_VALUE) return {};
    const int descriptor = _open_osfhandle(reinterpret_cast<intptr_t>(handle), _O_BINARY);
    return File(_fdopen(descriptor, (access & GENERIC_WRITE) != 0 ? "wb" : "rb"));
}

HANDLE handle_of(std::FILE* file) { return std::bit_cast<HANDLE>(_get_osfhandle(_fileno(file))); }

File open_input(const std::filesystem::path& path) {
    File file = open_file(path, GENERIC_READ, OPEN_EXISTING);
    if (file) return file;
    const std::error_condition cause = last_error().default_error_condition();
    // Windows says only that access to a folder is denied.
    std::error_code fault;
    throw InputError((std::filesystem::is_directory(path, fault) ? std::errc::is_a_directory : cause).message());
}

bool may_write(const std::filesystem::path& path) { return _waccess(path.c_str(), W_OK) == 0; }

bool seek_to(std::FILE* file, uint64_t offset) { return _fseeki64(file, static_cast<int64_t>(offset), SEEK_SET) == 0; }

std::optional<uint64_t> seek_to_end(std::FILE* file) {
    if (GetFileType(handle_of(file)) != FILE_TYPE_DISK || _fseeki64(file, 0, SEEK_END) != 0) return std::nullopt;
    return _ftelli64(file);
}

bool is_terminal(std::FILE* file) {
    DWORD mode = 0;
    return GetConsoleMode(handle_of(file), &mode) != 0;
}

File try_lock_file(const std::filesystem::path& path, LockMode mode) {
    File file = open_file(path, GENERIC_READ | GENERIC_WRITE, OPEN_ALWAYS);
    if (!file) throw std::system_error(last_error());
    const DWORD kind = LOCKFILE_FAIL_IMMEDIATELY | (mode == LockMode::shared ? 0 : LOCKFILE_EXCLUSIVE_LOCK);
    OVERLAPPED start{};
    if (LockFileEx(handle_of(file.get()), kind, 0, 1, 0, &start) == 0 && GetLastError() == ERROR_LOCK_VIOLATION)
        file.reset();
    return file;
}

}  // namespace hadal
