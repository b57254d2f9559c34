#include "render/system/output_file.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <random>

#include "render/system/error.hpp"

namespace hadal {

namespace fs = std::filesystem;

OutputFile::OutputFile(const fs::path& path) : path_(path) {
    std::error_code fault;
    const fs::file_status existing = fs::status(path, fault);
    if (!fs::status_known(existing)) refuse(fault.message());
    if (fs::exists(existing)) {
        if (!fs::is_regular_file(existing)) refuse("it exists and is not a plain file");
        if (!may_write(path)) refuse(std::generic_category().message(errno));
    }
    const fs::path target = fs::exists(existing) && fs::is_symlink(path) ? fs::canonical(path) : path;
    draft_folder_ = target.parent_path();
    open_draft();  // its refusal names the path as it was given
    path_ = target;
    take_permissions();
}

OutputFile::OutputFile(fs::path path, fs::path draft_folder)
    : path_(std::move(path)), draft_folder_(std::move(draft_folder)) {
    open_draft();
}

OutputFile::~OutputFile() {
    file_.reset();
    if (std::error_code fault; !draft_.empty()) fs::remove(draft_, fault);
}

// One that no other draft has.
fs::path OutputFile::draft_name() const {
    std::random_device random;
    return draft_folder_ / fmt::format("{}{:08x}{:08x}.part", draft_prefix, random(), random());
}

void OutputFile::write(std::span<const std::byte> bytes) {
    require(std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) == bytes.size());
}

void OutputFile::seek(uint64_t offset) { require(seek_to(file_.get(), offset)); }

void OutputFile::refuse(std::string_view cause) const {
    throw InputError(fmt::format("cannot write {}: {}", path_.string(), cause));
}

void OutputFile::require(bool succeeded) const {
    if (succeeded) return;
    const int cause = errno;
    throw std::system_error(cause, std::generic_category(), "cannot write " + path_.string());
}

void require_writable(const fs::path& path) { const OutputFile trial(path); }

void save_text(const fs::path& path, std::string_view text) {
    OutputFile file(path);
    file.write(text);
    file.commit();
}

}  // namespace hadal
