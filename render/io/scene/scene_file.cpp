#include "render/io/scene/scene_file.hpp"

#include <fmt/format.h>

#include "render/io/palette/palette_table.hpp"
#include "render/io/scene/formula_table.hpp"
#include "render/io/scene/look_table.hpp"
#include "render/io/scene/looks.hpp"
#include "render/io/scene/number_keys.hpp"
#include "render/scene/layers.hpp"

namespace hadal {
namespace {

// Format 2 adds typed formulas, bands, cycles, layers and opacity. A file that needs none of them is written as
// format 1, which earlier releases open.
constexpr int first_format = 1;
constexpr int current_format = 2;

int format_for(const Palette& palette, bool needs_current) {
    const bool opaque = std::ranges::all_of(palette.stops, [](const Stop& stop) { return stop.opacity == 1; });
    return needs_current || !opaque ? current_format : first_format;
}

void read_view(const TomlValue& table, Scene& scene) {
    table.allow_keys(with_number_keys({"re", "im", "zoom"}, "view", {"mirror"}));
    View& view = scene.view;
    if (const auto value = table.find("re")) view.center.re = value->decimal();
    if (const auto value = table.find("im")) view.center.im = value->decimal();
    if (const auto value = table.find("zoom")) view.zoom = value->decimal().wide();
    read_numbers(table, "view", scene);
    if (const auto value = table.find("mirror")) view.mirror = value->flag();
}

// A limit that is given stays fixed, unless the table says that it is automatic.
void read_iterations(const TomlValue& table, Scene& scene) {
    table.allow_keys(with_number_keys({"automatic"}, "iterations", {}));
    const auto automatic = table.find("automatic");
    scene.iterations = {.automatic = automatic ? automatic->flag() : !table.find("limit")};
    if (!scene.iterations.automatic) table.require("limit");
    read_numbers(table, "iterations", scene);
}

// A table with a `curve`, as in every saved scene, stands by itself, so it does not change when a named Look does.
Look look_to_start_from(const TomlValue& table) {
    const auto name = table.find("name");
    return name && !table.find("curve") ? name->choice(builtin_looks(), "Look") : plain_look();
}

std::string view_keys(const Scene& scene) {
    const View& view = scene.view;
    return fmt::format("re = {}\nim = {}\nzoom = \"{}\"\n{}mirror = {}\n", coordinate_text(view.center.re),
                       coordinate_text(view.center.im), Decimal::shortest(view.zoom).to_scientific(),
                       number_lines("view", scene), view.mirror);
}

std::string iterations_keys(const Scene& scene) {
    return fmt::format("automatic = {}\n{}", scene.iterations.automatic, number_lines("iterations", scene));
}

}  // namespace

void check_format(const TomlValue& top) {
    const auto value = top.find("format");
    const int64_t format = value ? value->whole(1, INT32_MAX) : current_format;
    if (format > current_format) {
        throw InputError(
            fmt::format("format {} needs a newer Hadal; this one reads format {}", format, current_format));
    }
}

SceneFile palettes_alone(PaletteFile palettes) {
    SceneFile file{default_scene(), false, true, std::move(palettes.palettes), std::move(palettes.left_out)};
    file.scene.look.palette = file.palettes.front();
    return file;
}

SceneFile read_scene(const TomlValue& top) {
    check_format(top);
    if (top.find("film") || top.find("keyframes"))
        throw InputError("this is a film; the window opens it from a .toml file, and `hadal video` renders it");
    top.allow_keys(
        {"format", "view", "formula", "iterations", "look", "palette", "period", "size", "bookmark", "listing"});
    Scene scene = default_scene();
    if (const auto table = top.find("formula")) scene.formula = read_formula(*table);
    const auto view = top.find("view");
    // Finding a typed formula's home takes milliseconds, and a view with a centre and a zoom keeps nothing of it.
    if (!view || !view->find("re") || !view->find("im") || !view->find("zoom")) scene.view = home_view(scene.formula);
    if (view) read_view(*view, scene);
    if (const auto table = top.find("iterations")) read_iterations(*table, scene);
    if (const auto table = top.find("look")) {
        scene.look = look_to_start_from(*table);
        read_look(*table, scene);
    }
    if (const auto table = top.find("palette")) scene.look.palette = read_palette(*table);
    validate(scene);
    SceneFile file{scene, view.has_value(), top.find("palette").has_value()};
    const bool has_more = file.has_view || top.find("formula") || top.find("iterations") || top.find("look");
    if (file.has_palette && !has_more) file.palettes = {scene.look.palette};
    return file;
}

SceneFile scene_from_toml(std::string_view text) {
    SceneFile file;
    read_toml(text, [&](const TomlValue& top) { file = read_scene(top); });
    return file;
}

std::string scene_to_toml(const Scene& scene) {
    const bool needs_current = scene.formula.typed || !look_fits_format_1(scene);
    return fmt::format("format = {}\n[view]\n{}\n[formula]\n{}\n[iterations]\n{}\n[look]\n{}\n[palette]\n{}",
                       format_for(scene.look.palette, needs_current), view_keys(scene), formula_keys(scene.formula),
                       iterations_keys(scene), look_keys(scene), palette_keys(scene.look.palette));
}

std::string look_to_toml(const Look& look) {
    const Scene scene{.view = {}, .formula = {}, .iterations = {}, .look = look};
    // It may be used with any formula, so its roots are written too.
    const double roots = strength_of(look, Colouring::roots);
    const bool has_short_roots = is_basic(look) && roots != 0 && roots != 1;
    return fmt::format("format = {}\n[look]\n{}{}\n[palette]\n{}",
                       format_for(look.palette, has_short_roots || !look_fits_format_1(scene)), look_keys(scene),
                       has_short_roots ? fmt::format("roots = {{ strength = {} }}\n", roots) : "",
                       palette_keys(look.palette));
}

std::string palette_to_toml(const Palette& palette) {
    return fmt::format("format = {}\n[palette]\n{}", format_for(palette, false), palette_keys(palette));
}

}  // namespace hadal
