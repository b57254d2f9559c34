// Opening and saving by file name. Each format has a file of its own beside this one.
#pragma once

#include <filesystem>
#include <span>

#include "render/color/pixel.hpp"
#include "render/io/scene_file.hpp"

namespace hadal {

// The scene in a .toml file or inside a saved image. Throws InputError, naming the file and the cause.
SceneFile open_scene_file(const std::filesystem::path& path);
inline Scene open_scene(const std::filesystem::path& path) { return open_scene_file(path).scene; }
// The palette of such a file, which must have one.
Palette open_palette(const std::filesystem::path& path);

// Saves a PNG with the scene inside, as `stem`.png in `folder`, or as `stem`-2.png and so on if that name is taken.
// It creates the folder, never overwrites, and writes the file whole or not at all. Returns the file's path.
std::filesystem::path save_new_png(const std::filesystem::path& folder, std::string_view stem, const Scene& scene,
                                   Size size, std::span<const Pixel> pixels);

}  // namespace hadal
