#include <iomanip>
#include <sstream>

#include "app/platform/user_folders.hpp"

namespace hadal {

std::filesystem::path pictures_folder(std::istream& user_dirs, const std::filesystem::path& home) {
    constexpr std::string_view key = "XDG_PICTURES_DIR=";
    constexpr std::string_view in_home = "$HOME/";
    for (std::string line; std::getline(user_dirs >> std::ws, line);) {
        if (!line.starts_with(key)) continue;
        std::string value;
        std::istringstream(line.substr(key.size())) >> std::quoted(value);
        if (value.starts_with(in_home)) return home / value.substr(in_home.size());
        if (value.starts_with('/')) return value;
    }
    return home / "Pictures";
}

}  // namespace hadal
