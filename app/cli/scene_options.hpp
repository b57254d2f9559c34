// FILE and the options that override it.
#pragma once

#include <filesystem>
#include <optional>

#include "app/cli/command.hpp"
#include "render/scene/scene.hpp"

namespace hadal {

struct SceneOptions {
    std::optional<std::filesystem::path> file;
    std::optional<Family> family;
    std::optional<TypedFormula> typed;  // at most one of these two
    std::optional<Scene> from_library;  // the library's scene for `typed`, if that is where it comes from
    std::vector<Parameter> parameters;
    std::vector<FunctionChoice> functions;
    std::optional<int> power;
    std::optional<Point> julia;
    std::optional<Point> center;
    std::optional<WideDouble> zoom;
    std::optional<double> rotation;
    std::optional<Stretch> stretch;
    bool mirror = false;
    std::optional<Iterations> iterations;
    std::optional<Look> look;
    std::optional<Palette> palette;
    std::vector<Layer> colourings;  // laid over the Look, in this order
};

// `options` must outlive the command.
void add_scene_options(Command& command, SceneOptions& options);

// Opens the file, applies the options and validates the result. Throws InputError. The line that names what
// the file leaves out goes to standard error, and to `notice` if there is one.
Scene scene_of(const SceneOptions& options, std::string* notice = nullptr);

}  // namespace hadal
