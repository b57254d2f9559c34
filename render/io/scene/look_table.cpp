#include "render/io/scene/look_table.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "render/io/palette/palette_table.hpp"
#include "render/io/scene/layer_table.hpp"
#include "render/io/scene/number_keys.hpp"
#include "render/scene/layers.hpp"

namespace hadal {
namespace {

constexpr std::array<Named<TrapShape>, 3> shape_names{{
    {"point", TrapShape::point},
    {"cross", TrapShape::cross},
    {"ring", TrapShape::ring},
}};

// A key of a colouring's table that is not a number. It comes after the numbers.
struct ColouringKey {
    std::string_view colouring;
    std::string_view name;
    void (*read)(const TomlValue&, Look&);
    std::string (*text)(const Look&);
};

constexpr std::array<ColouringKey, 4> colouring_keys{{
    {"filaments", "ink",
     [](const TomlValue& value, Look& look) {
         edit_basic_layer(look, Colouring::filaments, [&](Layer& layer) { layer.ink = read_color(value); });
     },
     [](const Look& look) { return color_text(basic_layer(look, Colouring::filaments).ink); }},
    {"trap", "shape",
     [](const TomlValue& value, Look& look) { look.trap_shape = value.choice(shape_names, "trap shape").value; },
     [](const Look& look) { return toml_string(name_of(shape_names, look.trap_shape)); }},
    {"settling", "julia_only",
     [](const TomlValue& value, Look& look) {
         edit_basic_layer(look, Colouring::settling, [&](Layer& layer) { layer.julia_only = value.flag(); });
     },
     [](const Look& look) { return fmt::format("{}", basic_layer(look, Colouring::settling).julia_only); }},
    {"bands", "before_2002", [](const TomlValue& value, Look& look) { look.bands.before_2002 = value.flag(); },
     [](const Look& look) { return fmt::format("{}", look.bands.before_2002); }},
}};

// Every table inside a Look's but its range.
Keys colouring_tables() {
    Keys names = tables_inside("look");
    std::erase(names, "range");
    return names;
}

// The short keys leave out the roots of a formula that has none, so they cannot say that their layer is gone.
bool has_short_form(const Scene& scene) {
    return is_basic(scene.look) && (scene.formula.typed || strength_of(scene.look, Colouring::roots) > 0);
}

bool has_curve(const Look& look, Curve curve) {
    return look.curve == curve || std::ranges::any_of(look.layers, [&](const Layer& layer) {
               return gradient_of(look, layer).curve == curve;
           });
}

bool has_settling(const Look& look) {
    return std::ranges::count(look.layers, Colouring::settling, &Layer::colouring) != 0;
}

// Format 1 has no bands, cycles, settling or roots, so they are written only where they can show.
bool is_written(std::string_view colouring, const Scene& scene) {
    if (colouring == "bands") return has_curve(scene.look, Curve::bands);
    if (colouring == "cycle") return scene.look.curve == Curve::cycle;
    if (colouring == "settling" && !has_settling(scene.look)) return false;
    return has_short_form(scene) && (colouring != "roots" || scene.formula.typed.has_value());
}

void read_colouring(const TomlValue& table, std::string_view colouring, Scene& scene) {
    const std::string path = fmt::format("look.{}", colouring);
    Keys others;
    for (const ColouringKey& key : colouring_keys) {
        if (key.colouring == colouring) others.push_back(key.name);
    }
    table.allow_keys(with_number_keys({}, path, others));
    read_numbers(table, path, scene);
    for (const ColouringKey& key : colouring_keys) {
        if (key.colouring != colouring) continue;
        if (const auto value = table.find(key.name)) key.read(*value, scene.look);
    }
}

std::string colouring_line(std::string_view colouring, const Scene& scene) {
    std::vector<std::string> entries = number_entries(fmt::format("look.{}", colouring), scene);
    for (const ColouringKey& key : colouring_keys) {
        if (key.colouring == colouring) entries.push_back(fmt::format("{} = {}", key.name, key.text(scene.look)));
    }
    return fmt::format("{} = {{ {} }}\n", colouring, fmt::join(entries, ", "));
}

// A span that is given stays fixed, unless the table says that it is automatic.
void read_range(const TomlValue& table, Scene& scene) {
    table.allow_keys(with_number_keys({"automatic"}, "look.range", {"marks"}));
    const auto automatic = table.find("automatic");
    CountRange& range = scene.look.range;
    range = {.automatic = automatic ? automatic->flag() : !table.find("span")};
    read_numbers(table, "look.range", scene);
    if (!range.automatic || table.find("start")) table.require("span");
    if (const auto list = table.find("marks")) {
        std::ranges::transform(list->list(range.marks.size(), range.marks.size()), range.marks.begin(),
                               &TomlValue::real);
    }
}

// Leaves out what is not worked out yet.
std::string range_keys(const CountRange& range) {
    std::string text = fmt::format("automatic = {}", range.automatic);
    if (range.start != 0 || range.span != 0) text += fmt::format(", start = {}, span = {}", range.start, range.span);
    if (range.span != 0 || range.octaves != CountRange().octaves) text += fmt::format(", octaves = {}", range.octaves);
    if (range.marks != even_marks()) text += fmt::format(", marks = [{}]", fmt::join(range.marks, ", "));
    return text;
}

}  // namespace

void read_look(const TomlValue& table, Scene& scene) {
    Keys after_numbers = tables_inside("look");
    after_numbers.insert(after_numbers.end(), {"inside_by_period", "layers"});
    table.allow_keys(with_number_keys({"name", "curve"}, "look", after_numbers));
    Look& look = scene.look;
    if (const auto value = table.find("name")) look.name = value->text();
    if (const auto value = table.find("curve")) look.curve = value->choice(curve_names, "curve").value;
    read_numbers(table, "look", scene);
    if (const auto value = table.find("range")) read_range(*value, scene);
    if (const auto value = table.find("layers")) look.layers = read_layers(*value);
    for (const std::string_view colouring : colouring_tables()) {
        if (const auto value = table.find(colouring)) read_colouring(*value, colouring, scene);
    }
    if (const auto value = table.find("inside_by_period"))
        set_strength(look, Colouring::period, value->flag() ? period_tint : 0);
}

std::string look_keys(const Scene& scene) {
    const Look& look = scene.look;
    std::string text =
        fmt::format("name = {}\ncurve = \"{}\"\n{}range = {{ {} }}\n", toml_string(look.name),
                    name_of(curve_names, look.curve), number_lines("look", scene), range_keys(look.range));
    for (const std::string_view colouring : colouring_tables()) {
        if (is_written(colouring, scene)) text += colouring_line(colouring, scene);
    }
    if (has_short_form(scene)) return text + fmt::format("inside_by_period = {}\n", reads(look, Colouring::period));
    return text + fmt::format("stripes = {{ count = {} }}\ntrap = {{ shape = \"{}\" }}\n{}", look.stripe_count,
                              name_of(shape_names, look.trap_shape), layer_tables(look.layers));
}

bool look_fits_format_1(const Scene& scene) {
    return has_short_form(scene) && scene.look.curve != Curve::bands && scene.look.curve != Curve::cycle &&
           !has_settling(scene.look);
}

}  // namespace hadal
