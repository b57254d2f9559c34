#include <fmt/format.h>

#include <algorithm>

#include "render/scene/scene_numbers.hpp"
#include "render/system/error.hpp"

namespace hadal {
namespace {

// Written so that NaN fails.
void require_within(std::string_view title, double value, double least, double most) {
    if (value >= least && value <= most) return;
    throw InputError(fmt::format("{} must be from {:g} to {:g}, not {:.16g}", title, least, most, value));
}

void require_in_range(const SceneNumber& number, double value) {
    if (number.access.kind == NumberAccess::Kind::point) {
        if (value <= number.most) return;
        throw InputError(fmt::format("{} must be within {:g} of the origin", number.title, number.most));
    }
    if (number.access.kind == NumberAccess::Kind::power_of_ten) {
        constexpr double rounding = 1e-10;  // of the logarithm, at its largest
        if (value >= number.least - rounding && value <= number.most + rounding) return;
        throw InputError(fmt::format("{} must be from 1e{:g} to 1e{:g}", number.title, number.least, number.most));
    }
    require_within(number.title, value, number.least, number.most);
}

void require_few_places(const SceneNumber& number, const Point& point) {
    if (Point{point.re.rounded(max_places), point.im.rounded(max_places)} == point) return;
    throw InputError(fmt::format("{} has over {} decimal places", number.title, max_places));
}

void validate_parameters(const std::vector<Parameter>& parameters) {
    for (const auto& [name, value] : parameters) {
        if (!(length(difference({value.re, value.im}, {})) < WideDouble(max_parameter_size)))
            throw InputError(fmt::format("the parameter {} must be under {} in size", name, max_parameter_size));
    }
}

void validate_typed(const Scene& scene) {
    if (is_interpreted(scene.formula) && log10_of(scene.view.zoom) > max_direct_zoom_log10 + 1e-9) {
        if (const auto& reason = scene.formula.typed->why_not_deep())
            throw InputError(
                fmt::format("this formula zooms only to 1e{}, because {}", max_direct_zoom_log10, *reason));
    }
    validate_parameters(scene.formula.typed->parameters());
}

template <class Part>
void validate_part(const Part& part) {
    for (const PartNumber<Part>& number : numbers_of<Part>()) require_in_range(number, part.*number.member);
}

void validate_gradient(const Gradient& gradient) {
    const std::vector<Stop>& stops = gradient.palette.stops;
    require_within("the number of stops", static_cast<double>(stops.size()), 1, max_stops);
    validate_part(gradient);
    for (const Stop& stop : stops) validate_part(stop);
    if (!std::ranges::is_sorted(stops, {}, &Stop::position)) throw InputError("the stops are not in order of position");
}

// For a Layer or a Mask.
template <class Part>
void validate_coloured(const Part& part) {
    validate_part(part);
    if (part.colouring != Colouring::typed) return;
    if (!part.typed) throw InputError("a typed colouring needs its text");
    validate_parameters(part.typed->parameters());
}

void validate_look(const Look& look) {
    require_within("the number of layers", static_cast<double>(look.layers.size()), 1, max_layers);
    validate_gradient(look);
    for (const Layer& layer : look.layers) {
        validate_coloured(layer);
        if (layer.mask) validate_coloured(*layer.mask);
        if (layer.gradient) validate_gradient(*layer.gradient);
    }
    if (!std::ranges::is_sorted(look.range.marks)) throw InputError("the range's marks are not in ascending order");
}

}  // namespace

void validate(const Scene& scene) {
    require_within("the number of steps", static_cast<double>(scene.formula.steps.size()), 1, max_steps);
    if (!(scene.view.zoom.mantissa > 0)) throw InputError("the zoom must be above zero");

    for (const SceneNumber& number : scene_numbers) {
        for (const double value : number.access.values(scene)) require_in_range(number, value);
    }

    if (scene.formula.typed) validate_typed(scene);
    if (scene.formula.julia) require_few_places(scene_number("formula.julia"), *scene.formula.julia);
    require_few_places(scene_number("view.re"), scene.view.center);
    validate_look(scene.look);
}

}  // namespace hadal
