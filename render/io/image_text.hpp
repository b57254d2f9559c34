// The scene's text inside a saved image. These throw InputError if the image is damaged or holds none.
#pragma once

#include <cstdio>
#include <string>

namespace hadal {

std::string scene_text_in_png(std::FILE* file);
std::string scene_text_in_jpeg(std::FILE* file);

}  // namespace hadal
