// Opening by file name. formats.hpp has the table of formats.
#pragma once

#include <filesystem>

#include "render/io/fractint/entry_file.hpp"

namespace hadal {

// A scene, a place or palettes in any format that Hadal reads, told by what the text holds. Throws InputError.
SceneFile scene_from_text(std::string_view text);
// The same from a file, or from inside an image. The error names the file too. FILE#NAME is an entry of a file.
SceneFile open_scene_file(const std::filesystem::path& path);
inline Scene open_scene(const std::filesystem::path& path) { return open_scene_file(path).scene; }
// The same for its palettes alone, of which it must have one.
SceneFile open_palette_file(const std::filesystem::path& path);
inline Palette open_palette(const std::filesystem::path& path) { return open_palette_file(path).palettes.front(); }

// The entries of a text or a file that has several, from which the user must choose before anything opens. Nothing for
// any other, nor for FILE#NAME. They throw InputError.
std::optional<EntryFile> entries_to_choose_in_text(std::string_view text);
std::optional<EntryFile> entries_to_choose(const std::filesystem::path& path);

// The same path, or if there is no such file and it is FILE#NAME, FILE and NAME.
std::pair<std::filesystem::path, std::optional<std::string>> file_and_entry(const std::filesystem::path& path);
// True if FILE or FILE#NAME has the ending of a format with entries.
bool has_entries(const std::filesystem::path& path);

// One line such as "Left out: the shader, slope shading", or nothing.
std::string left_out_line(const SceneFile& file);

}  // namespace hadal
