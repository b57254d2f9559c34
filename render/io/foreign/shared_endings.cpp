#include "render/io/foreign/shared_endings.hpp"

#include <algorithm>

#include "render/io/foreign/f3.hpp"
#include "render/io/foreign/kfr.hpp"
#include "render/io/foreign/kfr_recognition.hpp"
#include "render/io/lines.hpp"
#include "render/io/scene/post.hpp"
#include "render/io/toml_reader.hpp"

namespace hadal {

SceneFile scene_from_any_toml(std::string_view text) {
    SceneFile file;
    read_toml(text, [&](const TomlValue& top) { file = is_f3(top) ? read_f3(top) : read_scene(top); });
    return file;
}

// Names and shaders inside TOML may hold anything, so the first words that the programs write settle it.
bool starts_as_written_toml(std::string_view text) {
    constexpr std::string_view format = "format = ";
    const bool is_own = text.starts_with(format) && text.find_first_of("123456789") == format.size();
    return is_own || text.starts_with("program = \"");
}

// A post may say "Re = 0.3" too, so it takes one of the tables of Hadal or Fraktaler 3.
bool looks_like_scene_toml(std::string_view text) {
    constexpr std::array tables{"view",    "formula",   "iterations", "look",  "palette", "location",
                                "bailout", "transform", "reference",  "image", "colour"};
    if (text.find('=') == std::string_view::npos && text.find(':') != std::string_view::npos) return false;
    return std::ranges::any_of(lines_of(text), [&](const Line& line) {
        const std::string_view key = trimmed(std::string_view(line.text).substr(0, line.text.find_first_of("=#")));
        const std::string_view value = trimmed(std::string_view(line.text).substr(key.size()), "= \t");
        const std::string_view table = trimmed(key.substr(0, key.find('.')), "[] \t\"'");
        if (key == "[Location]") return false;  // a heading; Fraktaler 3 knows only lower case
        if (same_name(key, "format") && value.find_first_of("0123456789") == 0) return true;
        const bool dotted = key.find('.') != std::string_view::npos && line.text.find('=') != std::string::npos;
        const bool opens_table = (key.starts_with('[') && key.ends_with(']')) || dotted || value.starts_with('{');
        return opens_table && std::ranges::any_of(tables, [&](const char* name) { return same_name(table, name); });
    });
}

SceneFile read_toml_or_post(std::string_view text) {
    return looks_like_scene_toml(text) || lines_of(text).empty() ? scene_from_any_toml(text) : place_from_post(text);
}

// People save a post under the ending of the program that they mean it for.
SceneFile read_toml_file(std::string_view text) {
    const auto is_heading = [](const Line& line) { return line.text.starts_with('[') && line.text.ends_with(']'); };
    const bool has_digits = text.find_first_of("0123456789") != std::string_view::npos;
    const bool toml = !has_digits || looks_like_scene_toml(text) || std::ranges::any_of(lines_of(text), is_heading);
    return toml ? scene_from_any_toml(text) : place_from_post(text);
}

SceneFile read_kfr_file(std::string_view text) {
    return has_kfr_settings(text) || has_kfr_place(text) ? scene_from_whole_kfr(text) : place_from_post(text);
}

// The oldest of these files are bare numbers, which only the ending tells. Newer ones get here only for their gradient.
SceneFile read_fct_file(std::string_view text) {
    if (looks_like_ggr(text)) return palettes_alone(palette_from_ggr(text));
    throw InputError("this is a Gnofract 4D parameter file, which Hadal does not open");
}

}  // namespace hadal
