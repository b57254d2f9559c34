#include "app/platform/windows/command_line.hpp"

#include "render/system/windows/win32.hpp"
// It needs the header above.
#include <shellapi.h>

#include <span>

namespace hadal {

// Backslashes are special only before a quote, where each must be doubled.
std::wstring command_line_of(const std::vector<std::string>& arguments) {
    std::string line;
    for (const std::string& argument : arguments) {
        line += line.empty() ? "\"" : " \"";
        size_t backslashes = 0;
        for (const char letter : argument) {
            if (letter == '"') line.append(backslashes + 1, '\\');
            backslashes = letter == '\\' ? backslashes + 1 : 0;
            line += letter;
        }
        line.append(backslashes, '\\').append("\"");
    }
    return utf16(line);
}

std::vector<std::string> arguments_of(const wchar_t* command_line) {
    int count = 0;
    wchar_t** words = CommandLineToArgvW(command_line, &count);
    std::vector<std::string> arguments;
    for (const wchar_t* word : std::span(words, count)) arguments.push_back(utf8(word));
    LocalFree(static_cast<void*>(words));
    return arguments;
}

std::filesystem::path program_path() {
    std::wstring path(UNICODE_STRING_MAX_CHARS, 0);
    path.resize(GetModuleFileNameW(nullptr, path.data(), static_cast<DWORD>(path.size())));
    return path;
}

}  // namespace hadal
