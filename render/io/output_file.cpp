#include "render/io/output_file.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <random>

#include "render/math/error.hpp"

namespace hadal {

namespace fs = std::filesystem;

OutputFile::OutputFile(const fs::path& path) : path_(path) {
    const auto refusal = [&](std::string_view cause) {
        return InputError(fmt::format("cannot write {}: {}", path.string(), cause));
    };
    std::error_code fault;
    const fs::file_status existing = fs::status(path, fault);
    if (!fs::status_known(existing)) throw refusal(fault.message());
    if (fs::exists(existing)) {
        if (!fs::is_regular_file(existing)) throw refusal("it exists and is not a plain file");
        if (access(path.c_str(), W_OK) != 0) throw refusal(std::generic_category().message(errno));
        if (fs::is_symlink(path)) path_ = fs::canonical(path);
    }
    draft_ = path_.parent_path() / fmt::format(".hadal-{}-{:08x}.part", getpid(), std::random_device()());
    file_.reset(std::fopen(draft_.c_str(), "wbxe"));
    if (!file_) throw refusal(std::generic_category().message(errno));
    if (fs::exists(existing)) fs::permissions(draft_, existing.permissions(), fault);
}

OutputFile::~OutputFile() {
    if (!draft_.empty()) unlink(draft_.c_str());
}

void OutputFile::write(std::span<const std::byte> bytes) {
    require(std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) == bytes.size());
}

void OutputFile::seek(uint64_t offset) { require(fseeko(file_.get(), static_cast<off_t>(offset), SEEK_SET) == 0); }

void OutputFile::commit() {
    flush_to_disk();
    require(std::rename(draft_.c_str(), path_.c_str()) == 0);
    draft_.clear();
}

bool OutputFile::commit_as_new(const fs::path& path) {
    flush_to_disk();
    if (renameat2(AT_FDCWD, draft_.c_str(), AT_FDCWD, path.c_str(), RENAME_NOREPLACE) == 0) {
        draft_.clear();
        return true;
    }
    // NFS has no such rename, but its links refuse a taken name too. The destructor removes the draft's name.
    if (errno == EINVAL && link(draft_.c_str(), path.c_str()) == 0) return true;
    require(errno == EEXIST);
    return false;
}

void OutputFile::require(bool succeeded) const {
    if (succeeded) return;
    const int cause = errno;
    throw std::system_error(cause, std::generic_category(), "cannot write " + path_.string());
}

void OutputFile::flush_to_disk() { require(std::fflush(file_.get()) == 0 && fsync(fileno(file_.get())) == 0); }

}  // namespace hadal
