#include "render/io/scene/layer_table.hpp"

#include <fmt/format.h>

#include "render/io/palette/palette_table.hpp"
#include "render/io/scene/formula_table.hpp"
#include "render/io/scene/number_keys.hpp"
#include "render/scene/scene_numbers.hpp"

namespace hadal {
namespace {

// Refuses a table with a key that is neither a number of the part nor one of the `others`.
template <class Part>
void read_part_numbers(const TomlValue& table, Keys others, Part& part) {
    for (const PartNumber<Part>& number : numbers_of<Part>()) others.push_back(number.name());
    table.allow_keys(others);
    for (const PartNumber<Part>& number : numbers_of<Part>()) {
        const auto value = table.find(number.name());
        if (!value) continue;
        part.*number.member = value->real();
        require_in_range(*value, number, part.*number.member);
    }
}

template <class Part>
std::string part_number_lines(const Part& part) {
    const Part usual;
    std::string lines;
    for (const PartNumber<Part>& number : numbers_of<Part>()) {
        if (part.*number.member != usual.*number.member)
            lines += fmt::format("{} = {}\n", number.name(), part.*number.member);
    }
    return lines;
}

// These two are for a Layer or a Mask.
template <class Part>
void read_colouring_keys(const TomlValue& table, Part& part) {
    if (!table.find("text") && !table.find("parameters")) {
        part.colouring = table.at("colouring").choice(colouring_names, "colouring").value;
        return;
    }
    if (table.find("colouring")) table.refuse("give a colouring's name, or its text and parameters, but not both");
    part.colouring = Colouring::typed;
    part.typed = read_typed_colouring(table);
}

template <class Part>
std::string colouring_lines(const Part& part) {
    if (part.colouring == Colouring::typed) return typed_colouring_keys(part.typed.value());
    return fmt::format("colouring = \"{}\"\n", name_of(colouring_names, part.colouring));
}

Mask read_mask(const TomlValue& table) {
    Mask mask;
    read_part_numbers(table, {"colouring", "text", "parameters"}, mask);
    read_colouring_keys(table, mask);
    return mask;
}

Gradient read_own_gradient(const TomlValue& table) {
    Gradient gradient;
    read_part_numbers(table, {"curve", "palette"}, gradient);
    if (const auto value = table.find("curve")) gradient.curve = value->choice(curve_names, "curve").value;
    gradient.palette = read_palette(table.at("palette"));
    return gradient;
}

Layer read_layer(const TomlValue& table) {
    Layer layer;
    read_part_numbers(
        table, {"name", "colouring", "text", "parameters", "visible", "blend", "ink", "julia_only", "mask", "gradient"},
        layer);
    read_colouring_keys(table, layer);
    const auto blend = table.find("blend");
    layer.blend = blend ? blend->choice(blend_names, "blend").value : new_layer(layer.colouring).blend;
    if (const auto value = table.find("name")) layer.name = value->text();
    if (const auto value = table.find("visible")) layer.visible = value->flag();
    if (const auto value = table.find("ink")) layer.ink = read_color(*value);
    if (const auto value = table.find("julia_only")) layer.julia_only = value->flag();
    if (const auto value = table.find("mask")) layer.mask = read_mask(*value);
    if (const auto value = table.find("gradient")) layer.gradient = read_own_gradient(*value);
    return layer;
}

std::string layer_table(const Layer& layer) {
    std::string text = "\n[[look.layers]]\n";
    if (!layer.name.empty()) text += fmt::format("name = {}\n", toml_string(layer.name));
    text += fmt::format("{}blend = \"{}\"\nvisible = {}\n{}", colouring_lines(layer), name_of(blend_names, layer.blend),
                        layer.visible, part_number_lines(layer));
    if (layer.ink != Srgb8{}) text += fmt::format("ink = {}\n", color_text(layer.ink));
    if (layer.julia_only) text += "julia_only = true\n";
    if (const auto& mask = layer.mask) {
        text += fmt::format("[look.layers.mask]\n{}{}", colouring_lines(*mask), part_number_lines(*mask));
    }
    if (const auto& gradient = layer.gradient) {
        text += fmt::format("[look.layers.gradient]\ncurve = \"{}\"\n{}[look.layers.gradient.palette]\n{}",
                            name_of(curve_names, gradient->curve), part_number_lines(*gradient),
                            palette_keys(gradient->palette));
    }
    return text;
}

}  // namespace

std::vector<Layer> read_layers(const TomlValue& list) {
    std::vector<Layer> layers;
    for (const TomlValue& table : list.list(1, max_layers)) layers.push_back(read_layer(table));
    return layers;
}

std::string layer_tables(const std::vector<Layer>& layers) {
    std::string text;
    for (const Layer& layer : layers) text += layer_table(layer);
    return text;
}

}  // namespace hadal
