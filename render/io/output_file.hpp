#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "render/io/input_file.hpp"

namespace hadal {

// A file that appears whole or not at all. It grows under a hidden name in the same folder, and is removed unless it
// is committed. Failures name the path: InputError from the constructor, std::system_error later.
class OutputFile {
public:
    explicit OutputFile(const std::filesystem::path& path);
    OutputFile(const OutputFile&) = delete;
    OutputFile(OutputFile&&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;
    OutputFile& operator=(OutputFile&&) = delete;
    ~OutputFile();

    void write(std::span<const std::byte> bytes);
    void write(std::string_view text) { write(std::as_bytes(std::span(text))); }
    void seek(uint64_t offset);

    // Puts the file at its path, in place of any that is there.
    void commit();
    // Puts the file at `path`, in the same folder, unless that name is taken. Then it may be tried with another.
    [[nodiscard]] bool commit_as_new(const std::filesystem::path& path);

private:
    void require(bool succeeded) const;
    void flush_to_disk();

    std::filesystem::path path_;
    std::filesystem::path draft_;  // empty once committed
    File file_;
};

}  // namespace hadal
