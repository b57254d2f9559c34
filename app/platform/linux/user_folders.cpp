#include "app/platform/user_folders.hpp"

#include <cstdlib>
#include <fstream>

namespace hadal {
namespace {

std::filesystem::path folder_from_environment(const char* name, const std::filesystem::path& otherwise) {
    const char* value = std::getenv(name);
    return value != nullptr && *value != 0 ? value : otherwise;
}

// The XDG specification has a relative path ignored.
std::filesystem::path xdg_folder(const char* name, const std::filesystem::path& otherwise) {
    const std::filesystem::path folder = folder_from_environment(name, otherwise);
    return folder.is_absolute() ? folder : otherwise;
}

std::filesystem::path usual_pictures_folder() {
    const std::filesystem::path home = folder_from_environment("HOME", ".");
    std::ifstream user_dirs(xdg_folder("XDG_CONFIG_HOME", home / ".config") / "user-dirs.dirs");
    return xdg_folder("XDG_PICTURES_DIR", pictures_folder(user_dirs, home));
}

}  // namespace

std::optional<std::filesystem::path> home_folder() {
    const char* home = std::getenv("HOME");
    if (home == nullptr) return std::nullopt;
    return home;
}

UserFolders user_folders(const std::filesystem::path& pictures) {
    const std::filesystem::path home = folder_from_environment("HOME", ".");
    const auto own = [&](const char* name, const char* usual) { return xdg_folder(name, home / usual) / "hadal"; };
    return {.config = own("XDG_CONFIG_HOME", ".config"),
            .data = own("XDG_DATA_HOME", ".local/share"),
            .state = own("XDG_STATE_HOME", ".local/state"),
            .cache = own("XDG_CACHE_HOME", ".cache"),
            .pictures = pictures.empty() ? usual_pictures_folder() : pictures};
}

}  // namespace hadal
