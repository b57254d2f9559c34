#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "render/io/input_file.hpp"

namespace hadal {

// A hidden name in `folder` that no other draft has. It starts with `draft_prefix`.
constexpr std::string_view draft_prefix = ".hadal-";
std::filesystem::path draft_name(const std::filesystem::path& folder, std::string_view ending);

// A file that appears whole or not at all. It grows in the same folder with no name, so that not even a killed program
// leaves it behind; on file systems that lack such files, under a hidden one. It is removed unless it is committed.
// Failures name the path: InputError from the constructor, std::system_error later.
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
    void finish_draft();

    std::filesystem::path path_;
    std::filesystem::path draft_;  // the hidden name, while the file has one
    File file_;
};

// Throws what OutputFile's constructor would, so that long work is refused before it starts.
void require_writable(const std::filesystem::path& path);
// Writes one OutputFile.
void save_text(const std::filesystem::path& path, std::string_view text);

}  // namespace hadal
