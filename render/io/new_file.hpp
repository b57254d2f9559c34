#pragma once

#include <functional>

#include "render/io/output_file.hpp"

namespace hadal {

// Has `write` fill `stem``ending` in `folder`, or `stem`-2`ending` and so on if that name is taken. It creates the
// folder, never overwrites, and writes the file whole or not at all. Returns the file's path.
std::filesystem::path write_new_file(const std::filesystem::path& folder, std::string_view stem,
                                     std::string_view ending, const std::function<void(OutputFile&)>& write);

}  // namespace hadal
