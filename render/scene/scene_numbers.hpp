// Every number of a Scene. `validate`, scene files, the command line, the sliders and a video's blends read this list.
// A new number of a Look is a member in look.hpp and a row here; rows of one table are written in this order.
// Those of a layer, of its mask and of its gradient are in the lists at the end.
#pragma once

#include <stdexcept>

#include "render/scene/layers.hpp"
#include "render/scene/scene_number.hpp"

namespace hadal {
namespace number_list {

using enum Interpolation;
using enum NumberAccess::Kind;

// The `values` of the numbers that are not just one member.
using Values = std::vector<double>(const Scene&);
Values step_powers, step_factors, seed_distance, center_distance, zoom_exponent, known_limit, stop_positions,
    known_span, range_marks;

template <auto... Path>
constexpr NumberAccess in_view = member_at<&Scene::view, Path...>();
template <auto... Path>
constexpr NumberAccess in_look = member_at<&Scene::look, Path...>();

// The short keys, which stand for numbers of the basic layers.
template <Colouring Kind, double Layer::* Member>
constexpr NumberAccess in_basic{real,
                                [](const Scene& scene) { return std::vector{basic_layer(scene.look, Kind).*Member}; },
                                [](Scene& scene, double value) {
                                    edit_basic_layer(scene.look, Kind, [&](Layer& layer) { layer.*Member = value; });
                                }};
template <Colouring Kind>
constexpr NumberAccess strength{real, [](const Scene& scene) { return std::vector{strength_of(scene.look, Kind)}; },
                                [](Scene& scene, double value) { set_strength(scene.look, Kind, value); }};

constexpr double max_count = 2.0 * max_iterations;

// clang-format off
inline constexpr auto rows = std::to_array<SceneNumber>({
    {"formula.power", "the power", min_power, max_power, linear, {whole, step_powers}},
    {"formula.steps.factor", "the size of a step's factor", 0.25, 4, logarithmic, {real, step_factors}},
    {"formula.julia", "the Julia seed", 0, max_seed, linear, {point, seed_distance}},

    {"view.re", "the centre", 0, 1e4, linear, {point, center_distance}},  // with view.im
    {"view.zoom", "the zoom", min_zoom_log10, max_zoom_log10, linear, {power_of_ten, zoom_exponent}},
    {"view.rotation", "the rotation", -max_angle, max_angle, angle, in_view<&View::rotation>},
    {"view.stretch", "the stretch", 1 / max_stretch, max_stretch, logarithmic,
     in_view<&View::stretch, &Stretch::factor>},
    {"view.stretch_angle", "the stretch's angle", -max_angle, max_angle, angle,
     in_view<&View::stretch, &Stretch::angle>},

    {"iterations.limit", "the iteration limit", 1, max_iterations, logarithmic,
     {whole, known_limit, member_at<&Scene::iterations, &Iterations::limit>().set}},

    {"palette.stops", "a stop's position", 0, 1, linear, {real, stop_positions}},

    {"look.density", "the density", 1e-6, 1e6, logarithmic, in_look<&Look::density>},
    {"look.offset", "the offset", -1e6, 1e6, linear, in_look<&Look::offset>},

    {"look.range.start", "the range's start", -max_count, max_count, linear, in_look<&Look::range, &CountRange::start>},
    {"look.range.span", "the range's span", 1e-6, max_count, logarithmic,
     {real, known_span, in_look<&Look::range, &CountRange::span>.set}},
    {"look.range.octaves", "the range's octaves", 0.01, 100, logarithmic, in_look<&Look::range, &CountRange::octaves>},
    // A few samples may lie far past the range's end, which is at 1.
    {"look.range.marks", "a mark of the range", 0, 1e4, linear, {real, range_marks}},

    {"look.filaments.strength", "the filaments' strength", 0, 1, linear, strength<Colouring::filaments>},
    {"look.filaments.width", "the filaments' width", 0.1, 20, logarithmic,
     in_basic<Colouring::filaments, &Layer::width>},

    {"look.relief.depth", "the relief's depth", 0, 1, linear, strength<Colouring::relief>},
    {"look.relief.light_angle", "the light's angle", -max_angle, max_angle, angle,
     in_basic<Colouring::relief, &Layer::light_angle>},
    {"look.relief.light_height", "the light's height", 5, 90, linear,
     in_basic<Colouring::relief, &Layer::light_height>},
    {"look.relief.gloss", "the gloss", 0, 1, linear, in_basic<Colouring::relief, &Layer::gloss>},

    {"look.stripes.strength", "the stripes' strength", 0, 1, linear, strength<Colouring::stripes>},
    {"look.stripes.count", "the stripes' count", 1, 16, linear, in_look<&Look::stripe_count>},

    {"look.trap.strength", "the trap's strength", 0, 1, linear, strength<Colouring::trap>},

    {"look.bands.shift", "the bands' shift", -1e9, 1e9, linear, in_look<&Look::bands, &Bands::shift>},
    {"look.bands.logmap", "the bands' logmap", -max_count, max_count, linear,
     in_look<&Look::bands, &Bands::logmap>},
    {"look.bands.logmap_end", "the logmap's end", 2, max_iterations, logarithmic,
     in_look<&Look::bands, &Bands::logmap_end>},

    {"look.cycle.iterations", "the iterations of a cycle", 1, max_iterations, logarithmic,
     in_look<&Look::cycle_iterations>},

    {"look.roots.strength", "the roots' strength", 0, 1, linear, strength<Colouring::roots>},

    {"look.settling.strength", "the settling's strength", 0, 1, linear, strength<Colouring::settling>},
});
// clang-format on

}  // namespace number_list

inline constexpr const auto& scene_numbers = number_list::rows;

// A key that is not in the list does not compile.
consteval SceneNumber scene_number(std::string_view key) {
    for (const SceneNumber& number : scene_numbers) {
        if (number.key == key) return number;
    }
    throw std::invalid_argument("no such number");
}

// A number that a Scene has for each layer, mask, gradient or stop. Its name is its key in that one's table.
template <class Part>
struct PartNumber : SceneNumber {
    double Part::* member;
};

namespace number_list {

template <class Part>
consteval PartNumber<Part> same_as(std::string_view key, double Part::* member) {
    return {scene_number(key), member};
}

template <class Part>
consteval PartNumber<Part> fraction(std::string_view key, std::string_view title, double Part::* member) {
    return {{key, title, 0, 1, linear, {real, nullptr}}, member};
}

inline constexpr std::array of_layer{
    fraction("look.layers.opacity", "a layer's opacity", &Layer::opacity),
    fraction("look.layers.streaks", "a layer's streaks", &Layer::streaks),
    fraction("look.layers.contrast", "the stripes' contrast", &Layer::contrast),
    same_as("look.filaments.width", &Layer::width),
    same_as("look.relief.depth", &Layer::depth),
    same_as("look.relief.light_angle", &Layer::light_angle),
    same_as("look.relief.light_height", &Layer::light_height),
    same_as("look.relief.gloss", &Layer::gloss),
};

inline constexpr std::array of_mask{
    fraction("look.layers.mask.from", "the start of a mask", &Mask::from),
    fraction("look.layers.mask.to", "the end of a mask", &Mask::to),
};

inline constexpr std::array of_gradient{
    same_as("look.density", &Gradient::density),
    same_as("look.offset", &Gradient::offset),
    same_as("look.cycle.iterations", &Gradient::cycle_iterations),
};

inline constexpr std::array of_stop{
    same_as("palette.stops", &Stop::position),
    fraction("palette.stops.opacity", "a stop's opacity", &Stop::opacity),
};

}  // namespace number_list

template <class Part>
constexpr const auto& numbers_of() {
    using namespace number_list;
    if constexpr (std::is_same_v<Part, Layer>) {
        return of_layer;
    } else if constexpr (std::is_same_v<Part, Mask>) {
        return of_mask;
    } else if constexpr (std::is_same_v<Part, Gradient>) {
        return of_gradient;
    } else {
        return of_stop;
    }
}

// As in part_number(&Layer::opacity). A member that is not in its list does not compile.
template <class Part>
consteval PartNumber<Part> part_number(double Part::* member) {
    for (const PartNumber<Part>& number : numbers_of<Part>()) {
        if (number.member == member) return number;
    }
    throw std::invalid_argument("no such number");
}

}  // namespace hadal
