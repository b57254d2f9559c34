// The Windows API, and what every use of it needs. Only sources for Windows include this, since it brings macros.
#pragma once

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <filesystem>
#include <memory>
#include <string>
#include <system_error>

#include "render/system/file.hpp"

namespace hadal {

struct HandleCloser {
    void operator()(HANDLE handle) const { CloseHandle(handle); }
};
using Handle = std::unique_ptr<void, HandleCloser>;

inline std::error_code last_error() { return {static_cast<int>(GetLastError()), std::system_category()}; }

// Hadal's text is UTF-8, and libstdc++ takes a path's narrow form for that too.
inline std::wstring utf16(const std::string& text) { return std::filesystem::path(text).wstring(); }
inline std::string utf8(const std::wstring& text) { return std::filesystem::path(text).string(); }

// As CreateFileW does, sharing it with all. Null if that fails, with the cause in last_error.
File open_file(const std::filesystem::path& path, DWORD access, DWORD creation);
HANDLE handle_of(std::FILE* file);

}  // namespace hadal
