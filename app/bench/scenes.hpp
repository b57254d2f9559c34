#pragma once

#include <span>
#include <string>
#include <vector>

#include "render/scene/scene.hpp"

namespace hadal {

struct BenchScene {
    std::string name;
    Scene scene;
};

// Each file is a scene, which is named after it, or a JSON list of objects with `name`, `re`, `im`, `zoom`,
// `iterations` and perhaps `formula`. With none, the built-in list. Throws InputError.
std::vector<BenchScene> load_bench_scenes(std::span<const std::string> paths);

// The gallery's places.
std::vector<BenchScene> gallery_bench_scenes();

}  // namespace hadal
