#include "render/io/palette/palettes.hpp"

#include <utility>

#include "embedded/palettes.hpp"
#include "render/io/palette/palette_table.hpp"

namespace hadal {

const std::vector<Palette>& builtin_palettes() {
    static const std::vector<Palette> palettes = [] {
        std::vector<Palette> list;
        read_toml(embedded::palettes(), [&](const TomlValue& top) {
            for (const TomlValue& table : top.at("palettes").list(1, SIZE_MAX)) list.push_back(read_palette(table));
        });
        return list;
    }();
    return palettes;
}

bool make_opaque(Palette& palette) {
    bool changed = false;
    for (Stop& stop : palette.stops) changed = std::exchange(stop.opacity, 1) != 1 || changed;
    return changed;
}

}  // namespace hadal
