// Opening and saving by file name. Each format has a file of its own beside this one.
#pragma once

#include <filesystem>
#include <span>

#include "render/color/pixel.hpp"
#include "render/io/scene_file.hpp"

namespace hadal {

// A scene or palettes in any format that Hadal reads, told by what the text holds. Throws InputError.
SceneFile scene_from_text(std::string_view text);
// The same from a file, or from inside an image. The error names the file too.
SceneFile open_scene_file(const std::filesystem::path& path);
inline Scene open_scene(const std::filesystem::path& path) { return open_scene_file(path).scene; }
// The same for its palettes alone, of which it must have one.
SceneFile open_palette_file(const std::filesystem::path& path);
inline Palette open_palette(const std::filesystem::path& path) { return open_palette_file(path).palettes.front(); }

// One line such as "Left out: the shader, slope shading", or nothing.
std::string left_out_line(const SceneFile& file);

// The scene as .kfr, .f3.toml or Hadal's .toml, by the path's ending. Throws InputError if that cannot hold it.
std::string scene_text_for(const std::filesystem::path& path, const Scene& scene);
void save_scene_text(const std::filesystem::path& path, const Scene& scene);

// Saves a PNG with the scene inside, as `stem`.png in `folder`, or as `stem`-2.png and so on if that name is taken.
// It creates the folder, never overwrites, and writes the file whole or not at all. Returns the file's path.
std::filesystem::path save_new_png(const std::filesystem::path& folder, std::string_view stem, const Scene& scene,
                                   Size size, std::span<const Pixel> pixels);

}  // namespace hadal
