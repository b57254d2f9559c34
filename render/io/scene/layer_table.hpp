// A Look's layers as TOML tables, and the names that files give their choices.
#pragma once

#include "render/io/toml_reader.hpp"
#include "render/scene/look.hpp"

namespace hadal {

inline constexpr auto curve_names = std::to_array<Named<Curve>>({
    {"logarithmic", Curve::logarithmic},
    {"linear", Curve::linear},
    {"root", Curve::root},
    {"histogram", Curve::histogram},
    {"bands", Curve::bands},
    {"cycle", Curve::cycle},
});

inline constexpr auto colouring_names = std::to_array<Named<Colouring>>({
    {"count", Colouring::count},
    {"roots", Colouring::roots},
    {"stripes", Colouring::stripes},
    {"trap", Colouring::trap},
    {"relief", Colouring::relief},
    {"filaments", Colouring::filaments},
    {"period", Colouring::period},
    {"settling", Colouring::settling},
    {"multiplier", Colouring::multiplier},
    {"edge", Colouring::edge},
});

inline constexpr auto blend_names = std::to_array<Named<Blend>>({
    {"normal", Blend::normal},
    {"multiply", Blend::multiply},
    {"screen", Blend::screen},
    {"overlay", Blend::overlay},
    {"hard-light", Blend::hard_light},
    {"soft-light", Blend::soft_light},
    {"darken", Blend::darken},
    {"lighten", Blend::lighten},
    {"dodge", Blend::dodge},
    {"burn", Blend::burn},
    {"add", Blend::add},
    {"subtract", Blend::subtract},
    {"difference", Blend::difference},
    {"hue", Blend::hue},
    {"saturation", Blend::saturation},
    {"color", Blend::color},
    {"luminosity", Blend::luminosity},
});

Layer read_layer(const TomlValue& table);
std::vector<Layer> read_layers(const TomlValue& list);
// A [[look.layers]] table for each, without the numbers that have their default.
std::string layer_tables(const std::vector<Layer>& layers);

}  // namespace hadal
