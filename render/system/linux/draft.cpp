// How an OutputFile's draft is kept and given its name.
#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>

#include "render/system/output_file.hpp"

namespace hadal {
namespace {

namespace fs = std::filesystem;

// The only handle by which an ordinary user can link a file that has no name.
std::string proc_path(std::FILE* file) { return fmt::format("/proc/self/fd/{}", fileno(file)); }

// Null where a file without a name cannot be had, as on NFS and FAT, or could not be given one later.
File open_nameless(const fs::path& folder) {
    const int descriptor = open((folder / ".").c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
    if (descriptor < 0) return {};
    File file(fdopen(descriptor, "wb"));
    if (!file) close(descriptor);
    if (file && access(proc_path(file.get()).c_str(), F_OK) != 0) file.reset();
    return file;
}

}  // namespace

void OutputFile::open_draft() {
    file_ = open_nameless(draft_folder_);
    if (file_) return;
    draft_ = draft_name();
    file_.reset(std::fopen(draft_.c_str(), "wbxe"));
    if (!file_) refuse(std::generic_category().message(errno));
}

// Not every file system has permissions, so a failure is no fault.
void OutputFile::take_permissions() {
    std::error_code fault;
    const fs::file_status existing = fs::status(path_, fault);
    if (fs::exists(existing)) fchmod(fileno(file_.get()), static_cast<mode_t>(existing.permissions()));
}

const fs::path& OutputFile::named_draft() {
    if (!draft_.empty()) return draft_;
    const fs::path name = draft_name();
    require(linkat(AT_FDCWD, proc_path(file_.get()).c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW) == 0);
    return draft_ = name;
}

void OutputFile::commit() {
    take_permissions();
    finish_draft();
    require(std::rename(draft_.c_str(), path_.c_str()) == 0);
    draft_.clear();
}

bool OutputFile::commit_as_new(const fs::path& path) {
    finish_draft();
    if (renameat2(AT_FDCWD, draft_.c_str(), AT_FDCWD, path.c_str(), RENAME_NOREPLACE) == 0) {
        draft_.clear();
        return true;
    }
    // NFS has no such rename, but its links refuse a taken name too. The destructor removes the draft's name.
    if (errno == EINVAL && link(draft_.c_str(), path.c_str()) == 0) return true;
    require(errno == EEXIST);
    return false;
}

// A link cannot replace a file, so the whole draft has a hidden name for the moment before its rename.
void OutputFile::finish_draft() {
    require(std::fflush(file_.get()) == 0 && fsync(fileno(file_.get())) == 0);
    named_draft();
}

}  // namespace hadal
