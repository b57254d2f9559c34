#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "render/system/file.hpp"

namespace hadal {

// The start of a draft's hidden name.
constexpr std::string_view draft_prefix = ".hadal-";

// A file that appears whole or not at all. Its draft grows with no name, or on Windows marked for deletion, so that not
// even a killed program leaves it behind; on file systems that lack such files, under a hidden name. It is removed
// unless it is committed. Failures name the path: InputError from a constructor, std::system_error later.
class OutputFile {
public:
    // The draft grows beside the file. A link is followed, and a file that may not be written is refused.
    explicit OutputFile(const std::filesystem::path& path);
    // The draft grows in `draft_folder`, on the same file system, and will replace whatever is at `path`.
    OutputFile(std::filesystem::path path, std::filesystem::path draft_folder);
    OutputFile(const OutputFile&) = delete;
    OutputFile(OutputFile&&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;
    OutputFile& operator=(OutputFile&&) = delete;
    ~OutputFile();

    void write(std::span<const std::byte> bytes);
    void write(std::string_view text) { write(std::as_bytes(std::span(text))); }
    void seek(uint64_t offset);
    // Gives the draft a hidden name if it has none, by which another program can fill it.
    const std::filesystem::path& named_draft();

    // Puts the file at its path, in place of any that is there, whose permissions it takes.
    void commit();
    // Puts the file at `path`, in the same folder, unless that name is taken. Then it may be tried with another.
    [[nodiscard]] bool commit_as_new(const std::filesystem::path& path);

private:
    [[noreturn]] void refuse(std::string_view cause) const;
    void require(bool succeeded) const;
    [[nodiscard]] std::filesystem::path draft_name() const;
    void open_draft();
    void take_permissions();
    void finish_draft();

    std::filesystem::path path_;
    std::filesystem::path draft_folder_;
    std::filesystem::path draft_;  // the hidden name, while the file has one
    File file_;
};

// Throws what OutputFile's constructor would, so that long work is refused before it starts.
void require_writable(const std::filesystem::path& path);
// Writes one OutputFile.
void save_text(const std::filesystem::path& path, std::string_view text);

}  // namespace hadal
