#include "app/platform/user_folders.hpp"

#include "render/system/windows/win32.hpp"
// It needs the header above.
#include <shlobj.h>

namespace hadal {
namespace {

std::filesystem::path known_folder(const KNOWNFOLDERID& which) {
    wchar_t* text = nullptr;
    const bool found = SUCCEEDED(SHGetKnownFolderPath(which, KF_FLAG_DONT_VERIFY, nullptr, &text));
    const std::unique_ptr<wchar_t, void (*)(void*)> owned(text, CoTaskMemFree);
    return found ? text : L".";
}

}  // namespace

std::optional<std::filesystem::path> home_folder() { return known_folder(FOLDERID_Profile); }

UserFolders user_folders(const std::filesystem::path& pictures) {
    const std::filesystem::path roaming = known_folder(FOLDERID_RoamingAppData) / "Hadal";
    const std::filesystem::path local = known_folder(FOLDERID_LocalAppData) / "Hadal";
    return {.config = roaming,
            .data = roaming,
            .state = local,
            .cache = local / "cache",
            .pictures = pictures.empty() ? known_folder(FOLDERID_Pictures) : pictures};
}

}  // namespace hadal
