#include "render/io/scene/looks.hpp"

#include "embedded/looks.hpp"
#include "render/io/palette/palette_table.hpp"
#include "render/io/palette/palettes.hpp"
#include "render/io/scene/look_table.hpp"

namespace hadal {

const std::vector<Look>& builtin_looks() {
    static const std::vector<Look> looks = [] {
        std::vector<Look> list;
        read_toml(embedded::looks(), [&](const TomlValue& top) {
            for (const TomlValue& entry : top.at("looks").list(1, SIZE_MAX)) {
                entry.allow_keys({"look", "palette"});
                Scene scene;
                read_look(entry.at("look"), scene);
                list.push_back(scene.look);
                list.back().palette = read_palette(entry.at("palette"));
            }
        });
        return list;
    }();
    return looks;
}

Look plain_look() {
    Look look;
    look.palette = builtin_palettes().front();
    return look;
}

Look restyled(const Look& look, Look style) {
    if (look.range.automatic) style.range = look.range;
    return style;
}

Scene default_scene() {
    Scene scene;
    scene.look = builtin_looks().front();
    return scene;
}

}  // namespace hadal
