#include "render/io/scene/own_looks.hpp"

#include "render/io/files.hpp"
#include "render/io/own_folder.hpp"
#include "render/io/scene/looks.hpp"
#include "render/io/text.hpp"

namespace hadal {

LookLibrary read_look_library(const std::filesystem::path& folder) {
    LookLibrary library{builtin_looks(), std::vector<std::filesystem::path>(builtin_looks().size()), {}};
    library.faults = read_own_files(folder, [&](const std::filesystem::path& path) {
        Look look = open_scene(path).look;
        look.name = free_name(same_name(look.name, "") ? path.stem().string() : look.name, library.looks);
        look.range = {};
        library.looks.push_back(std::move(look));
        library.files.push_back(path);
    });
    return library;
}

std::string save_own_look(const std::filesystem::path& folder, Look look) {
    if (same_name(look.name, "")) throw InputError("give the Look a name");
    look.name = free_name(look.name, read_look_library(folder).looks);
    look.range = {};
    write_own_file(folder, look.name, "look", look_to_toml(look));
    return look.name;
}

}  // namespace hadal
