// Where the user's files go.
#pragma once

#include <filesystem>
#include <istream>
#include <optional>

namespace hadal {

// Hadal's own folders, which may not exist yet.
struct UserFolders {
    std::filesystem::path config;      // settings
    std::filesystem::path data;        // what the user made, such as bookmarks and palettes
    std::filesystem::path state;       // the last view
    std::filesystem::path cache;       // what can be made again
    std::filesystem::path pictures{};  // screenshots, and at first posters and videos
};

// What "~" stands for, if the environment says.
std::optional<std::filesystem::path> home_folder();

// Without `pictures`, they go to the Pictures folder, in the user's language.
UserFolders user_folders(const std::filesystem::path& pictures = {});

// The Pictures folder that the text of an XDG `user-dirs.dirs` names, or else Pictures in `home`.
std::filesystem::path pictures_folder(std::istream& user_dirs, const std::filesystem::path& home);

}  // namespace hadal
