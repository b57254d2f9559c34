#include "render/io/files.hpp"

#include <fmt/format.h>

#include "render/io/f3.hpp"
#include "render/io/foreign.hpp"
#include "render/io/image_text.hpp"
#include "render/io/input_file.hpp"
#include "render/io/kfr.hpp"
#include "render/io/palette_formats.hpp"
#include "render/io/toml_reader.hpp"

namespace hadal {
namespace {

namespace fs = std::filesystem;

const std::array<Named<std::string (*)(std::FILE*)>, 4> image_readers{{
    {".png", scene_text_in_png},
    {".jpg", scene_text_in_jpeg},
    {".jpeg", scene_text_in_jpeg},
    {".exr", scene_text_in_exr},
}};

using TextReader = SceneFile (*)(std::string_view);

SceneFile scene_from_any_toml(std::string_view text) {
    SceneFile file;
    read_toml(text, [&](const TomlValue& top) { file = is_f3(top) ? read_f3(top) : read_scene(top); });
    return file;
}

const std::array<Named<TextReader>, 7> text_readers{{
    {".toml", scene_from_any_toml},
    {".kfr", scene_from_kfr},
    {".kfp", palette_from_kfp},
    {".map", palette_from_color_map},
    {".gpl", palette_from_color_map},
    {".ugr", palettes_from_ugr},
    {".ggr", palette_from_ggr},
}};

TextReader reader_by_content(std::string_view text) {
    // Names and shaders inside TOML may hold anything, so the first words that the programs write settle it.
    if (text.starts_with("format = ") || text.starts_with("program = ")) return scene_from_any_toml;
    if (looks_like_color_map(text)) return palette_from_color_map;
    if (looks_like_ggr(text)) return palette_from_ggr;
    if (looks_like_kfr(text)) return scene_from_kfr;
    if (looks_like_ugr(text)) return palettes_from_ugr;
    if (looks_like_hex_colors(text)) return palette_from_hex_colors;
    return scene_from_any_toml;
}

// `name` goes to palettes that have none. Without a `reader`, the text picks one.
SceneFile read_as(TextReader reader, std::string_view text, std::string_view name) {
    if (text.size() > max_text_size) throw InputError(fmt::format("over {} bytes long", max_text_size));
    if (text.find('\0') != std::string_view::npos) {
        throw InputError("not UTF-8 text; scenes open from .toml, .kfr, .png, .jpg and .exr files");
    }
    SceneFile file = (reader != nullptr ? reader : reader_by_content(text))(text);
    for (Palette& palette : file.palettes) {
        if (palette.name.empty()) palette.name = palette_name(name);
    }
    if (!file.palettes.empty()) file.scene.look.palette = file.palettes.front();
    return file;
}

}  // namespace

SceneFile scene_from_text(std::string_view text) { return read_as(nullptr, text, "Custom"); }

SceneFile open_scene_file(const fs::path& path) {
    return with_context(path.string(), [&] {
        const File file = open_input(path);
        const auto* image = find_named(image_readers, path.extension().string());
        const auto* reader = find_named(text_readers, path.extension().string());
        const std::string text = image != nullptr ? image->value(file.get()) : read_text(file.get());
        return read_as(reader != nullptr ? reader->value : nullptr, text, path.stem().string());
    });
}

std::string left_out_line(const SceneFile& file) {
    return file.left_out.empty() ? "" : fmt::format("Left out: {}", fmt::join(file.left_out, ", "));
}

SceneFile open_palette_file(const fs::path& path) {
    SceneFile file = open_scene_file(path);
    if (!file.has_palette) throw InputError(path.string() + " holds no palette");
    return file.palettes.empty() ? palettes_alone({file.scene.look.palette}) : file;
}

}  // namespace hadal
