#include "render/io/own_palettes.hpp"

#include "render/io/files.hpp"
#include "render/io/own_folder.hpp"
#include "render/io/palette/palettes.hpp"
#include "render/io/text.hpp"

namespace hadal {

PaletteLibrary read_palette_library(const std::filesystem::path& folder) {
    PaletteLibrary library{builtin_palettes(), {}};
    library.faults = read_own_files(folder, [&](const std::filesystem::path& path) {
        Palette palette = open_palette(path);
        palette.name = free_name(palette.name, library.palettes);
        library.palettes.push_back(std::move(palette));
    });
    return library;
}

Palette save_own_palette(const std::filesystem::path& folder, Palette palette) {
    if (same_name(palette.name, "")) throw InputError("give the palette a name");
    palette.name = free_name(palette.name, read_palette_library(folder).palettes);
    write_own_file(folder, palette.name, "palette", palette_to_toml(palette));
    return palette;
}

}  // namespace hadal
