#include "render/io/scene/look_table.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "render/io/palette/palette_table.hpp"
#include "render/io/scene/number_keys.hpp"

namespace hadal {
namespace {

constexpr std::array<Named<Curve>, 5> curve_names{{
    {"logarithmic", Curve::logarithmic},
    {"linear", Curve::linear},
    {"root", Curve::root},
    {"histogram", Curve::histogram},
    {"bands", Curve::bands},
}};

constexpr std::array<Named<TrapShape>, 3> shape_names{{
    {"point", TrapShape::point},
    {"cross", TrapShape::cross},
    {"ring", TrapShape::ring},
}};

template <class T, size_t Count>
std::string_view name_of(const std::array<Named<T>, Count>& names, T value) {
    return std::ranges::find(names, value, &Named<T>::value)->name;
}

// A key of a colouring's table that is not a number. It comes after the numbers.
struct ColouringKey {
    std::string_view colouring;
    std::string_view name;
    void (*read)(const TomlValue&, Look&);
    std::string (*text)(const Look&);
};

constexpr std::array<ColouringKey, 3> colouring_keys{{
    {"filaments", "ink", [](const TomlValue& value, Look& look) { look.filaments.ink = read_color(value); },
     [](const Look& look) { return color_text(look.filaments.ink); }},
    {"trap", "shape",
     [](const TomlValue& value, Look& look) { look.trap.shape = value.choice(shape_names, "trap shape").value; },
     [](const Look& look) { return toml_string(name_of(shape_names, look.trap.shape)); }},
    {"bands", "before_2002", [](const TomlValue& value, Look& look) { look.bands.before_2002 = value.flag(); },
     [](const Look& look) { return fmt::format("{}", look.bands.before_2002); }},
}};

// Every table inside a Look's but its range.
Keys colouring_names() {
    Keys names = tables_inside("look");
    std::erase(names, "range");
    return names;
}

// Format 1 has neither bands nor roots, so they are written only where they can show.
bool is_written(std::string_view colouring, const Scene& scene) {
    if (colouring == "bands") return scene.look.curve == Curve::bands;
    return colouring != "roots" || scene.formula.typed.has_value();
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
    after_numbers.emplace_back("inside_by_period");
    table.allow_keys(with_number_keys({"name", "curve"}, "look", after_numbers));
    Look& look = scene.look;
    if (const auto value = table.find("name")) look.name = value->text();
    if (const auto value = table.find("curve")) look.curve = value->choice(curve_names, "curve").value;
    read_numbers(table, "look", scene);
    if (const auto value = table.find("range")) read_range(*value, scene);
    for (const std::string_view colouring : colouring_names()) {
        if (const auto value = table.find(colouring)) read_colouring(*value, colouring, scene);
    }
    if (const auto value = table.find("inside_by_period")) look.inside_by_period = value->flag();
}

std::string look_keys(const Scene& scene) {
    const Look& look = scene.look;
    std::string text =
        fmt::format("name = {}\ncurve = \"{}\"\n{}range = {{ {} }}\n", toml_string(look.name),
                    name_of(curve_names, look.curve), number_lines("look", scene), range_keys(look.range));
    for (const std::string_view colouring : colouring_names()) {
        if (is_written(colouring, scene)) text += colouring_line(colouring, scene);
    }
    return text + fmt::format("inside_by_period = {}\n", look.inside_by_period);
}

}  // namespace hadal
