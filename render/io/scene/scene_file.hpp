// Hadal's own format: a Scene as TOML, in a file or inside an image. See docs/file-formats.md.
#pragma once

#include <string>
#include <string_view>

#include "render/io/palette/palette_formats.hpp"
#include "render/io/scene/bare_place.hpp"

namespace hadal {

class TomlValue;

struct SceneFile {
    Scene scene;            // what the file leaves out has its default
    bool has_view = false;  // without one, the scene is at its formula's home
    bool has_palette = false;
    std::vector<Palette> palettes{};      // all of them, if the file holds nothing else; the scene has the first
    std::vector<std::string> left_out{};  // what another program would show and Hadal does not, such as "the shader"
    std::optional<BarePlace> place{};     // if the file holds nothing else; the scene is the default one, moved there
};

// A file that holds these palettes and no scene.
SceneFile palettes_alone(PaletteFile palettes);

// Throws InputError if the top table of a file says that it is from a newer Hadal.
void check_format(const TomlValue& top);

// Throws InputError, naming the line and the key where there is one. The scene has passed `validate`.
SceneFile scene_from_toml(std::string_view text);
// The same, from a table inside another file.
SceneFile read_scene(const TomlValue& top);

// Reads back as exactly this scene, but for the settings of bands, cycles or roots that it cannot show.
std::string scene_to_toml(const Scene& scene);
// A scene file that holds only this Look.
std::string look_to_toml(const Look& look);
// One that holds only this palette.
std::string palette_to_toml(const Palette& palette);

}  // namespace hadal
