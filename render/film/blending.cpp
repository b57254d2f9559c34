#include "render/film/blending.hpp"

#include <algorithm>
#include <complex>

#include "render/color/gradient.hpp"
#include "render/color/oklab.hpp"
#include "render/scene/scene_numbers.hpp"

namespace hadal {
namespace {

Srgb8 blended_colour(Srgb8 from, Srgb8 to, double share) {
    if (from == to) return from;
    Oklab colour = to_oklab(from);
    std::ranges::transform(colour, to_oklab(to), colour.begin(),
                           [&](double a, double b) { return std::lerp(a, b, share); });
    return to_srgb8(to_srgb(from_oklab(colour)));
}

// As many as Fractint's bands have, so that those keep their entries.
std::vector<Stop> evenly_spaced_stops(const Palette& palette) {
    constexpr int count = 256;
    const std::vector<Srgb> colours = sample_gradient(palette, count);
    const std::vector<float> opacities = sample_opacity(palette, count);
    std::vector<Stop> stops(count);
    for (int i = 0; i < count; ++i) stops[i] = {static_cast<double>(i) / count, to_srgb8(colours[i]), opacities[i]};
    return stops;
}

void blend_palette(Palette& palette, const Palette& to, double share) {
    palette.inside = blended_colour(palette.inside, to.inside, share);
    if (palette.stops == to.stops) return;
    const bool are_aligned = std::ranges::equal(palette.stops, to.stops, {}, &Stop::position, &Stop::position);
    if (!are_aligned) palette.stops = evenly_spaced_stops(palette);
    const std::vector<Stop> later = are_aligned ? to.stops : evenly_spaced_stops(to);
    for (size_t i = 0; i < later.size(); ++i) {
        Stop& stop = palette.stops[i];
        stop = {stop.position, blended_colour(stop.color, later[i].color, share),
                std::lerp(stop.opacity, later[i].opacity, share)};
    }
}

template <class Part>
void blend_numbers(Part& part, const Part& to, double share) {
    for (const PartNumber<Part>& number : numbers_of<Part>()) {
        part.*number.member =
            std::clamp(number.between(part.*number.member, to.*number.member, share), number.least, number.most);
    }
}

void blend_gradient(Gradient& gradient, const Gradient& to, double share) {
    blend_numbers(gradient, to, share);
    blend_palette(gradient.palette, to.palette, share);
}

// For a TypedFormula or a TypedColouring, with the same text as `to`.
template <class Typed>
void blend_parameters(std::optional<Typed>& typed, const std::optional<Typed>& to, double share) {
    if (!typed || !to || share <= 0) return;
    for (size_t i = 0; i < to->parameters().size(); ++i) {
        const auto& [name, end] = to->parameters()[i];
        const Point start{typed->parameters()[i].value.re, typed->parameters()[i].value.im};
        const WideVec2 chord = difference({end.re, end.im}, start);
        const Point between = displaced(start, chord * WideDouble(share), length(chord));
        typed->set_parameter(name, share >= 1 ? end : ComplexDecimal{between.re, between.im});
    }
}

bool are_alike(const Gradient& a, const Gradient& b) {
    return a.curve == b.curve && a.palette.follows_limit == b.palette.follows_limit;
}

bool are_alike(const TypedColouring& a, const TypedColouring& b) { return a.text() == b.text(); }

bool are_alike(const Mask& a, const Mask& b);

template <class T>
bool are_alike(const std::optional<T>& a, const std::optional<T>& b) {
    return a && b ? are_alike(*a, *b) : !a && !b;
}

bool are_alike(const Mask& a, const Mask& b) { return a.colouring == b.colouring && are_alike(a.typed, b.typed); }

// Streaks need a channel of their own.
bool are_alike(const Layer& a, const Layer& b) {
    return a.colouring == b.colouring && a.blend == b.blend && a.visible == b.visible && a.julia_only == b.julia_only &&
           (a.streaks > 0) == (b.streaks > 0) && are_alike(a.gradient, b.gradient) && are_alike(a.mask, b.mask) &&
           are_alike(a.typed, b.typed);
}

// What a survey gives where no sample escapes.
bool is_blank(const CountRange& range) { return range == CountRange{true, 0, 1}; }

}  // namespace

bool can_blend(const Formula& a, const Formula& b) {
    if (a.julia.has_value() != b.julia.has_value() || is_interpreted(a) != is_interpreted(b)) return false;
    if (is_interpreted(a)) {
        return a.typed->text() == b.typed->text() && a.typed->language() == b.typed->language() &&
               a.typed->functions() == b.typed->functions();
    }
    return std::ranges::equal(a.steps, b.steps, [](Step step, const Step& other) {
        step.factor = other.factor;
        return step == other;
    });
}

bool can_blend(const Look& a, const Look& b) {
    return are_alike(a, b) && a.bands == b.bands && a.stripe_count == b.stripe_count && a.trap_shape == b.trap_shape &&
           std::ranges::equal(a.layers, b.layers, [](const Layer& x, const Layer& y) { return are_alike(x, y); });
}

// A factor goes round the origin, and not through it.
Formula blended(const Formula& from, const Formula& to, double share) {
    Formula formula = from;
    if (is_interpreted(from)) blend_parameters(formula.typed, to.typed, share);
    for (size_t i = 0; !is_interpreted(from) && i < from.steps.size(); ++i) {
        Vec2& factor = formula.steps[i].factor;
        if (factor == to.steps[i].factor) continue;
        const std::complex start(factor.x, factor.y);
        const auto between = start * std::pow(std::complex(to.steps[i].factor.x, to.steps[i].factor.y) / start, share);
        factor = {between.real(), between.imag()};
        formula.typed.reset();
    }
    return formula;
}

Look blended(const Look& from, const Look& to, double share, double parameter_share) {
    Look look = from;
    blend_gradient(look, to, share);
    for (size_t i = 0; i < look.layers.size(); ++i) {
        Layer& layer = look.layers[i];
        const Layer& later = to.layers[i];
        blend_numbers(layer, later, share);
        layer.ink = blended_colour(layer.ink, later.ink, share);
        blend_parameters(layer.typed, later.typed, parameter_share);
        if (layer.gradient && later.gradient) blend_gradient(*layer.gradient, *later.gradient, share);
        if (!layer.mask || !later.mask) continue;
        blend_numbers(*layer.mask, *later.mask, share);
        blend_parameters(layer.mask->typed, later.mask->typed, parameter_share);
    }
    return look;
}

// The span changes by equal factors, and the start in step with it. That is a zoom of the counts' axis, so the start
// never runs ahead of the counts by many spans, however far apart the two ranges lie.
CountRange blended(const CountRange& from, const CountRange& to, double share) {
    if (is_blank(from) || is_blank(to)) return is_blank(from) ? to : from;
    CountRange range = from;
    range.span = scene_number("look.range.span").between(from.span, to.span, share);
    const double growth = std::log(to.span / from.span);
    const double way = growth == 0 ? share : std::expm1(growth * share) / std::expm1(growth);
    range.start = scene_number("look.range.start").between(from.start, to.start, way);
    range.octaves = scene_number("look.range.octaves").between(from.octaves, to.octaves, share);
    std::ranges::transform(from.marks, to.marks, range.marks.begin(),
                           [&](double a, double b) { return std::lerp(a, b, share); });
    std::ranges::sort(range.marks);  // against rounding
    return range;
}

Point displaced(const Point& point, WideVec2 offset, WideDouble reach) {
    if (reach == WideDouble(0)) return point;
    const int places = std::clamp(16 - static_cast<int>(log10_of(reach)), 0, max_places);
    return {point.re + Decimal::rounded(offset.x, places), point.im + Decimal::rounded(offset.y, places)};
}

void cycle_colours(Look& look, double turns) {
    if (turns == 0) return;
    const auto turn = [&](Gradient& gradient) {
        const double offset = gradient.offset + turns;
        gradient.offset = std::round((offset - std::floor(offset)) * 1e5) / 1e5;
    };
    turn(look);
    for (Layer& layer : look.layers) {
        if (layer.gradient && layer.colouring == Colouring::count) turn(*layer.gradient);
    }
}

}  // namespace hadal
