#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "render/scene/scene.hpp"

namespace hadal {

struct BenchScene {
    std::string name;
    Scene scene;
};

// Reads a JSON list of objects with `name`, `re`, `im`, `zoom` and `iterations`; without a path, the built-in list.
// Throws InputError.
std::vector<BenchScene> load_bench_scenes(const std::optional<std::filesystem::path>& path);

}  // namespace hadal
