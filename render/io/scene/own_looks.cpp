#include "render/io/scene/own_looks.hpp"

#include "render/io/files.hpp"
#include "render/io/own_folder.hpp"
#include "render/io/scene/looks.hpp"
#include "render/io/text.hpp"

namespace hadal {
namespace {

std::string free_look_name(const std::vector<Look>& taken, const std::string& wanted) {
    return free_name(wanted, [&](std::string_view name) { return find_named(taken, name) != nullptr; });
}

}  // namespace

LookLibrary read_look_library(const std::filesystem::path& folder) {
    LookLibrary library{builtin_looks(), std::vector<std::filesystem::path>(builtin_looks().size()), {}};
    library.faults = read_own_files(folder, [&](const std::filesystem::path& path) {
        Look look = open_scene(path).look;
        look.name = free_look_name(library.looks, same_name(look.name, "") ? path.stem().string() : look.name);
        look.range = {};
        library.looks.push_back(std::move(look));
        library.files.push_back(path);
    });
    return library;
}

std::string save_own_look(const std::filesystem::path& folder, Look look) {
    if (same_name(look.name, "")) throw InputError("give the Look a name");
    look.name = free_look_name(read_look_library(folder).looks, look.name);
    look.range = {};
    write_own_file(folder, look.name, "look", look_to_toml(look));
    return look.name;
}

}  // namespace hadal
