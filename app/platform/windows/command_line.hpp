// Windows gives a program one line in place of a list of arguments.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace hadal {

// The line that the C runtime splits into these arguments again.
std::wstring command_line_of(const std::vector<std::string>& arguments);
std::vector<std::string> arguments_of(const wchar_t* command_line);
// This program's file.
std::filesystem::path program_path();

}  // namespace hadal
