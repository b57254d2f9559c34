#include "render/io/own_palettes.hpp"

#include "render/io/files.hpp"
#include "render/io/own_folder.hpp"
#include "render/io/palette/palettes.hpp"
#include "render/io/text.hpp"

namespace hadal {
namespace {

std::string free_palette_name(const std::vector<Palette>& taken, const std::string& wanted) {
    return free_name(wanted, [&](std::string_view name) { return find_named(taken, name) != nullptr; });
}

}  // namespace

PaletteLibrary read_palette_library(const std::filesystem::path& folder) {
    PaletteLibrary library{builtin_palettes(), {}};
    library.faults = read_own_files(folder, [&](const std::filesystem::path& path) {
        Palette palette = open_palette(path);
        palette.name = free_palette_name(library.palettes, palette.name);
        library.palettes.push_back(std::move(palette));
    });
    return library;
}

Palette save_own_palette(const std::filesystem::path& folder, Palette palette) {
    if (same_name(palette.name, "")) throw InputError("give the palette a name");
    palette.name = free_palette_name(read_palette_library(folder).palettes, palette.name);
    write_own_file(folder, palette.name, "palette", palette_to_toml(palette));
    return palette;
}

}  // namespace hadal
