#include "render/io/files.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "render/io/foreign/kfr.hpp"
#include "render/io/foreign/kfr_recognition.hpp"
#include "render/io/foreign/other_programs.hpp"
#include "render/io/foreign/shared_endings.hpp"
#include "render/io/formats.hpp"
#include "render/io/input_file.hpp"
#include "render/io/lines.hpp"
#include "render/io/palette/palette_formats.hpp"
#include "render/io/text.hpp"

namespace hadal {
namespace {

namespace fs = std::filesystem;

// No post is stored in an image, so a place alone is that of Kalles Fraktaler.
SceneFile read_image_text(std::string_view text) {
    return !starts_as_written_toml(text) && has_kfr_place(text) ? scene_from_kfr(text) : read_by_content(text);
}

TextReader reader_of(const FileFormat* format) {
    if (format == nullptr) return read_by_content;
    return format->text_inside != nullptr ? read_image_text : format->read;
}

enum class Wanted : uint8_t { anything, palette };

// The gradient inside such a file still serves whoever asks for nothing more.
void refuse_unread_format(std::string_view text, Wanted wanted) {
    const std::string_view format = unread_format_of(text);
    if (format.empty() || starts_as_written_toml(text) || looks_like_scene_toml(text)) return;
    const bool has_gradient = looks_like_ggr(text) || looks_like_ugr(text);
    if (has_gradient && wanted == Wanted::palette) return;
    throw InputError(fmt::format("this is {}, which Hadal does not open{}", format,
                                 has_gradient ? "; its gradient can be imported as a palette" : ""));
}

// `name` goes to palettes that have none. Without a `format`, the text picks one.
SceneFile read_as(const FileFormat* format, std::string_view text, std::string_view name, Wanted wanted) {
    if (text.size() > max_text_size) throw InputError(fmt::format("over {} bytes long", max_text_size));
    refuse_unread_format(text, wanted);
    if (format != nullptr && format->dos_padding) text = without_dos_padding(text);
    if (text.find('\0') != std::string_view::npos) {
        throw InputError(fmt::format("not UTF-8 text; scenes open from {} files",
                                     listed_endings(opened_formats({Holds::scene, Holds::picture}), " and ")));
    }
    SceneFile file = reader_of(format)(text);
    for (Palette& palette : file.palettes) {
        if (palette.name.empty()) palette.name = palette_name(name);
    }
    if (!file.palettes.empty()) file.scene.look.palette = file.palettes.front();
    return file;
}

const FileFormat* format_of(const fs::path& path) {
    const Formats opened = formats_where([](const FileFormat& format) { return format.opens(); });
    return find_format(opened, path.extension().string());
}

bool ends_as_entries(const fs::path& path) {
    const FileFormat* format = format_of(path);
    return format != nullptr && format->entries;
}

std::optional<EntryFile> entries_in(const FileFormat* format, std::string_view text, const fs::path& path) {
    if (format != nullptr && format->entries) return EntryFile(*format->entries, text, path);
    if (text.size() > max_text_size || starts_as_written_toml(text) || !looks_like_par(text)) return std::nullopt;
    if (!unread_format_of(text).empty()) return std::nullopt;
    return EntryFile(EntryFile::Kind::parameter_sets, text, path);
}

std::optional<EntryFile> if_several(std::optional<EntryFile> entries) {
    return entries && entries->names().size() > 1 ? entries : std::nullopt;
}

SceneFile open_as(const fs::path& whole, Wanted wanted) {
    const auto [path, entry] = file_and_entry(whole);
    return with_context(path.string(), [&] {
        const FileFormat* format = format_of(path);
        const auto text_of = format != nullptr && format->text_inside != nullptr ? format->text_inside : read_text;
        const std::string text = text_of(open_input(path).get());
        if (const auto entries = entries_in(format, text, path)) return entries->open(entries->index_of(entry));
        if (entry) throw InputError("it has no entries to choose from with #NAME");
        return read_as(format, text, path.stem().string(), wanted);
    });
}

}  // namespace

SceneFile scene_from_text(std::string_view text) {
    if (const auto entries = entries_in(nullptr, text, {})) return entries->open(entries->index_of(std::nullopt));
    return read_as(nullptr, text, "Custom", Wanted::anything);
}

SceneFile open_scene_file(const fs::path& path) { return open_as(path, Wanted::anything); }

std::optional<EntryFile> entries_to_choose_in_text(std::string_view text) {
    return if_several(entries_in(nullptr, text, {}));
}

std::optional<EntryFile> entries_to_choose(const fs::path& path) {
    const FileFormat* format = format_of(path);
    // A pipe can be read only once, and whoever opens a missing file reports that.
    if (std::error_code fault; !fs::is_regular_file(path, fault)) return std::nullopt;
    if (format != nullptr && format->text_inside != nullptr) return std::nullopt;
    return with_context(path.string(),
                        [&] { return if_several(entries_in(format, read_text(open_input(path).get()), path)); });
}

// Folders, files and entries may all have a '#' in their names.
std::pair<fs::path, std::optional<std::string>> file_and_entry(const fs::path& path) {
    const std::string word = path.string();
    std::error_code fault;
    if (fs::exists(path, fault)) return {path, std::nullopt};
    for (size_t at = word.find('#'); at != std::string::npos; at = word.find('#', at + 1)) {
        const fs::path file = word.substr(0, at);
        if (ends_as_entries(file) || fs::is_regular_file(file, fault)) return {file, word.substr(at + 1)};
    }
    return {path, std::nullopt};
}

bool has_entries(const fs::path& path) { return ends_as_entries(file_and_entry(path).first); }

std::string left_out_line(const SceneFile& file) {
    return file.left_out.empty() ? "" : fmt::format("Left out: {}", fmt::join(file.left_out, ", "));
}

SceneFile open_palette_file(const fs::path& path) {
    SceneFile file = open_as(path, Wanted::palette);
    if (!file.has_palette) throw InputError(path.string() + " holds no palette");
    return file.palettes.empty() ? palettes_alone({.palettes = {file.scene.look.palette}}) : file;
}

}  // namespace hadal
