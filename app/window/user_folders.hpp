// Where the user's files go. This is what a port from Linux replaces.
#pragma once

#include <filesystem>
#include <istream>

namespace hadal {

// The Pictures folder, in the user's language. It may not exist yet.
std::filesystem::path pictures_folder();

// The Pictures folder that the text of an XDG `user-dirs.dirs` names, or else Pictures in `home`.
std::filesystem::path pictures_folder(std::istream& user_dirs, const std::filesystem::path& home);

}  // namespace hadal
