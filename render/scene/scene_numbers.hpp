// Every number of a Scene. `validate`, scene files, the command line, the sliders and a video's blends read this list.
// A new number of a Look is a member in look.hpp and a row here; rows of one table are written in this order.
#pragma once

#include <stdexcept>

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

    {"look.filaments.strength", "the filaments' strength", 0, 1, linear,
     in_look<&Look::filaments, &Filaments::strength>},
    {"look.filaments.width", "the filaments' width", 0.1, 20, logarithmic,
     in_look<&Look::filaments, &Filaments::width>},

    {"look.relief.depth", "the relief's depth", 0, 1, linear, in_look<&Look::relief, &Relief::depth>},
    {"look.relief.light_angle", "the light's angle", -max_angle, max_angle, angle,
     in_look<&Look::relief, &Relief::light_angle>},
    {"look.relief.light_height", "the light's height", 5, 90, linear, in_look<&Look::relief, &Relief::light_height>},
    {"look.relief.gloss", "the gloss", 0, 1, linear, in_look<&Look::relief, &Relief::gloss>},

    {"look.stripes.strength", "the stripes' strength", 0, 1, linear, in_look<&Look::stripes, &Stripes::strength>},
    {"look.stripes.count", "the stripes' count", 1, 16, linear, in_look<&Look::stripes, &Stripes::count>},

    {"look.trap.strength", "the trap's strength", 0, 1, linear, in_look<&Look::trap, &Trap::strength>},

    {"look.bands.shift", "the bands' shift", -1e9, 1e9, linear, in_look<&Look::bands, &Bands::shift>},
    {"look.bands.logmap", "the bands' logmap", -max_count, max_count, linear,
     in_look<&Look::bands, &Bands::logmap>},
    {"look.bands.logmap_end", "the logmap's end", 2, max_iterations, logarithmic,
     in_look<&Look::bands, &Bands::logmap_end>},

    {"look.roots.strength", "the roots' strength", 0, 1, linear, in_look<&Look::roots, &Roots::strength>},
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

}  // namespace hadal
