// How an OutputFile's draft is kept and given its name. While it is marked for deletion, Windows removes it as soon as
// the program ends, however that happens.
#include "render/system/output_file.hpp"
#include "render/system/windows/win32.hpp"

namespace hadal {
namespace {

namespace fs = std::filesystem;

bool mark_for_deletion(std::FILE* file, bool marked) {
    FILE_DISPOSITION_INFO disposition{static_cast<BOOLEAN>(marked)};
    return SetFileInformationByHandle(handle_of(file), FileDispositionInfo, &disposition, sizeof disposition) != 0;
}

// A file that any program has open, as a virus scanner has for a moment, can be neither moved nor replaced.
std::error_code move_file(const fs::path& from, const fs::path& to, DWORD flags) {
    constexpr int most_tries = 20;
    for (int tries = 1; MoveFileExW(from.c_str(), to.c_str(), flags | MOVEFILE_WRITE_THROUGH) == 0; ++tries) {
        const std::error_code fault = last_error();
        const bool in_use = fault.value() == ERROR_SHARING_VIOLATION || fault.value() == ERROR_ACCESS_DENIED;
        if (!in_use || tries == most_tries) return fault;
        Sleep(50);
    }
    return {};
}

}  // namespace

void OutputFile::open_draft() {
    const fs::path name = draft_name();
    file_ = open_file(name, GENERIC_WRITE | DELETE, CREATE_NEW);
    if (!file_) refuse(last_error().default_error_condition().message());
    draft_ = name;
    mark_for_deletion(file_.get(), true);  // where it fails, the destructor still removes it
}

// A file takes its folder's.
void OutputFile::take_permissions() {}

// No other program could open it while we hold it with the right to delete.
const fs::path& OutputFile::named_draft() {
    require(std::fflush(file_.get()) == 0);
    mark_for_deletion(file_.get(), false);
    file_.reset();
    file_ = open_file(draft_, GENERIC_WRITE, OPEN_EXISTING);
    if (!file_) throw std::system_error(last_error(), "cannot write " + path_.string());
    seek_to_end(file_.get());
    return draft_;
}

void OutputFile::commit() {
    finish_draft();
    if (const std::error_code fault = move_file(draft_, path_, MOVEFILE_REPLACE_EXISTING))
        throw std::system_error(fault, "cannot write " + path_.string());
    draft_.clear();
}

bool OutputFile::commit_as_new(const fs::path& path) {
    finish_draft();
    const std::error_code fault = move_file(draft_, path, 0);
    if (fault == std::errc::file_exists) return false;
    if (fault) throw std::system_error(fault, "cannot write " + path.string());
    draft_.clear();
    return true;
}

void OutputFile::finish_draft() {
    if (!file_) return;
    require(std::fflush(file_.get()) == 0);
    if (FlushFileBuffers(handle_of(file_.get())) == 0)
        throw std::system_error(last_error(), "cannot write " + path_.string());
    mark_for_deletion(file_.get(), false);
    file_.reset();
}

}  // namespace hadal
