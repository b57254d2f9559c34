#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <string>

namespace hadal {

struct CloseFile {
    void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

// Bytes in a text file, or in the text inside an image.
constexpr size_t max_text_size = 16'000'000;

// These throw InputError with the cause; the caller names the file.
File open_input(const std::filesystem::path& path);
std::string read_text(std::FILE* file);

}  // namespace hadal
