#include "render/io/formats.hpp"

#include <algorithm>

#include "render/io/foreign/f3.hpp"
#include "render/io/foreign/kfr.hpp"
#include "render/io/foreign/kfr_recognition.hpp"
#include "render/io/foreign/shared_endings.hpp"
#include "render/io/image/image_text.hpp"
#include "render/io/text.hpp"

namespace hadal {
namespace {

template <PaletteFile (*Read)(std::string_view)>
SceneFile as_scene_file(std::string_view text) {
    return palettes_alone(Read(text));
}

}  // namespace

bool FileFormat::has_ending(std::string_view ending) const {
    return std::ranges::any_of(endings, [&](std::string_view own) { return same_name(own, ending); });
}

const std::vector<FileFormat>& file_formats() {
    // clang-format off
    static const std::vector<FileFormat> rows{
        {.endings = {".png"}, .title = "PNG", .holds = Holds::picture, .text_inside = scene_text_in_png,
         .modes = {{start_png, Output::pixels, 8, {"PNG", "Lossless, 8 bits a channel"}},
                   {start_png16, Output::light, 16,
                    {"PNG 16", "Lossless, 16 bits a channel: for editing and fine prints"}}}},
        {.endings = {".jpg", ".jpeg"}, .title = "JPEG", .holds = Holds::picture, .text_inside = scene_text_in_jpeg,
         .modes = {{start_jpeg, Output::pixels, 8, {"JPEG", "Small"}}}, .longest_side = 65'500},
        {.endings = {".exr"}, .title = "OpenEXR", .holds = Holds::picture, .text_inside = scene_text_in_exr,
         .modes = {{start_exr, Output::raw, 0, {"EXR", "Linear light, with the raw counts for colouring elsewhere"}}}},
        {.endings = {".bmp"}, .title = "Windows bitmaps", .holds = Holds::picture, .modes = {{start_bmp}},
         .most_pixels = 1'400'000'000},  // its header counts bytes in 32 bits
        {.endings = {".ppm"}, .title = "Netpbm colour", .holds = Holds::picture, .modes = {{start_ppm}}},
        {.endings = {".pgm"}, .title = "Netpbm grey", .holds = Holds::picture, .modes = {{start_pgm}}},
        {.endings = {".npy"}, .title = "NumPy arrays", .holds = Holds::counts,
         .modes = {{start_npy, Output::counts, 0}}},

        {.endings = {".toml"}, .title = "Hadal scenes", .holds = Holds::scene, .read = read_toml_file,
         .to_text = scene_to_toml,
         .text_choice = {"Save the scene…", "The place, the formula and the Look, as a small text file"}},
        {.endings = {".kfr"}, .title = "Kalles Fraktaler locations", .holds = Holds::scene, .read = read_kfr_file,
         .recognition = {3, has_kfr_settings, scene_from_kfr}, .to_text = scene_to_kfr,
         .text_choice = {"Save for Kalles Fraktaler…", "The place, the formula and the gradient, as a .kfr file"}},
        // It opens as any .toml does.
        {.endings = {".f3.toml"}, .title = "Fraktaler 3 parameters", .holds = Holds::scene, .to_text = scene_to_f3,
         .text_choice = {"Save for Fraktaler 3…", "The place and the formula, as a .f3.toml file"}},
        // DOS wrote its endings in capitals, and a file dialog's patterns mind the case.
        {.endings = {".par", ".PAR"}, .title = "Fractint parameter sets", .holds = Holds::scene,
         .entries = EntryFile::Kind::parameter_sets},
        {.endings = {".frm", ".FRM"}, .title = "Fractint formulas", .holds = Holds::scene,
         .entries = EntryFile::Kind::formulas},
        {.endings = {".txt"}, .title = "Posts", .holds = Holds::place, .read = read_by_content},

        {.endings = {".kfp"}, .title = "Kalles Fraktaler palettes", .holds = Holds::palette, .read = palette_from_kfp},
        {.endings = {".map", ".MAP"}, .title = "Fractint colour maps", .holds = Holds::palette,
         .read = as_scene_file<palette_from_color_map>,
         .recognition = {1, looks_like_color_map, as_scene_file<palette_from_color_map>}, .dos_padding = true},
        {.endings = {".ugr"}, .title = "Ultra Fractal gradients", .holds = Holds::palette,
         .read = as_scene_file<palettes_from_ugr>,
         .recognition = {4, looks_like_ugr, as_scene_file<palettes_from_ugr>}},
        {.endings = {".ggr"}, .title = "GIMP gradients", .holds = Holds::palette,
         .read = as_scene_file<palette_from_ggr>,
         .recognition = {2, looks_like_ggr, as_scene_file<palette_from_ggr>}},
        {.endings = {".gpl"}, .title = "GIMP palettes", .holds = Holds::palette,
         .read = as_scene_file<palette_from_color_map>, .dos_padding = true},
        {.endings = {}, .title = "Lists of hex colours", .holds = Holds::palette,
         .recognition = {5, looks_like_hex_colors, as_scene_file<palette_from_hex_colors>}},

        {.endings = {".fct"}, .title = "Gnofract 4D parameters", .holds = Holds::unread, .read = read_fct_file},
    };
    // clang-format on
    return rows;
}

SceneFile read_by_content(std::string_view text) {
    if (starts_as_written_toml(text)) return scene_from_any_toml(text);
    Formats formats = formats_where([](const FileFormat& format) { return format.recognition.matches != nullptr; });
    std::ranges::sort(formats, {}, [](const FileFormat* format) { return format->recognition.order; });
    for (const FileFormat* format : formats) {
        if (format->recognition.matches(text)) return format->recognition.read(text);
    }
    return read_toml_or_post(text);
}

Formats formats_where(bool (*wanted)(const FileFormat&)) {
    Formats formats;
    for (const FileFormat& format : file_formats()) {
        if (wanted(format)) formats.push_back(&format);
    }
    return formats;
}

Formats saved_formats() {
    return formats_where([](const FileFormat& format) { return format.saves(); });
}

Formats scene_text_formats() {
    return formats_where([](const FileFormat& format) { return format.to_text != nullptr; });
}

Formats formats_with_depths() {
    return formats_where([](const FileFormat& format) { return format.modes.size() > 1; });
}

Formats opened_formats(std::initializer_list<Holds> kinds) {
    Formats formats;
    for (const Holds kind : kinds) {
        for (const FileFormat& format : file_formats()) {
            if (format.opens() && format.holds == kind) formats.push_back(&format);
        }
    }
    return formats;
}

const FileFormat* find_format(const Formats& formats, std::string_view ending) {
    const auto found = std::ranges::find_if(formats, [&](const FileFormat* row) { return row->has_ending(ending); });
    return found == formats.end() ? nullptr : *found;
}

std::string listed_endings(const Formats& formats, std::string_view last_joint) {
    std::vector<std::string> endings;
    for (const FileFormat* format : formats) endings.emplace_back(format->endings.front());
    return listed(endings, last_joint);
}

std::string file_patterns(const Formats& formats) {
    std::string patterns;
    for (const FileFormat* format : formats) {
        for (const std::string_view ending : format->endings) {
            patterns.append(patterns.empty() ? "*" : " *").append(ending);
        }
    }
    return patterns;
}

std::vector<std::string> depth_names(const Formats& formats) {
    std::vector<std::string> names;
    for (const FileFormat* format : formats) {
        for (const WriteMode& mode : format->modes) {
            std::string name = std::to_string(mode.depth);
            if (std::ranges::find(names, name) == names.end()) names.push_back(std::move(name));
        }
    }
    return names;
}

}  // namespace hadal
