// The Looks that the user has saved: a folder with one file a Look.
#pragma once

#include <filesystem>

#include "render/scene/look.hpp"

namespace hadal {

struct LookLibrary {
    std::vector<Look> looks;  // the built-in ones, then the user's by file name; no two have the same name
    std::vector<std::filesystem::path> files;  // one for each Look; empty for a built-in one
    std::vector<std::string> faults;           // for each file that could not be read, its path and the cause
};

inline std::filesystem::path look_folder(const std::filesystem::path& user_data) { return user_data / "looks"; }

// A folder that does not exist holds none. No file is changed. A Look without a name goes by its file's.
LookLibrary read_look_library(const std::filesystem::path& folder);

// Writes a new file, whole or not at all, and never in place of another. The range belongs to a place, and is left out.
// A name that is taken gets a number, which is returned with it. Throws std::runtime_error with the cause.
std::string save_own_look(const std::filesystem::path& folder, Look look);

}  // namespace hadal
