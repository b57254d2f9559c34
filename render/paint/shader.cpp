#include "render/paint/shader.hpp"

#include <algorithm>
#include <numbers>

#include "render/backend/built_in_kernels.hpp"
#include "render/color/gradient.hpp"
#include "render/color/srgb.hpp"

namespace hadal {
namespace {

std::vector<float> encoding_table() {
    std::vector<float> table(encoding_entries + 2, 255);
    for (int i = 0; i < encoding_entries; ++i) {
        table[i] = static_cast<float>(
            255 * linear_to_srgb(static_cast<double>(i * i) / (encoding_entries * encoding_entries)));
    }
    return table;
}

void set_curve(Shading& shading, const Look& look, uint64_t limit) {
    const CountRange& range = look.range;
    const bool by_limit = look.palette.follows_limit && look.curve != Curve::bands;
    shading.curve = by_limit ? Curve::root : look.curve;
    const bool by_octaves = shading.curve != Curve::linear && shading.curve != Curve::root;
    const double start = by_limit ? 0 : range.start;
    const double span =
        by_limit ? static_cast<double>(limit) : range.span * (by_octaves ? 1 : std::exp2(range.octaves) - 1);
    shading.start = static_cast<int64_t>(std::floor(start));
    shading.start_fraction = static_cast<float>(start - std::floor(start));
    shading.inverse_span = span > 0 ? static_cast<float>(1 / span) : 1;
    shading.inverse_octaves = static_cast<float>(1 / range.octaves);
    std::ranges::copy(range.marks, &shading.marks[1]);
    shading.marks[histogram_parts] = 1;
    shading.density = static_cast<float>(look.density);
    shading.offset = static_cast<float>(look.offset - std::floor(look.offset));
}

// A band is one entry of a palette that has all 256. One of few stops has no such detail, and takes longer strides.
void set_bands(Shading& shading, const Look& look, uint64_t limit) {
    constexpr int cycle = band_entries - 1;
    const double bands_a_turn = std::clamp<double>(static_cast<double>(look.palette.stops.size()), 32, band_entries);
    shading.bands = BandScale(look.bands);
    shading.band_stride =
        static_cast<int>(std::clamp(std::round(look.density * band_entries / bands_a_turn), 1.0, cycle / 2.0));
    shading.band_turn = static_cast<int>(std::round(shading.offset * cycle));
    // As in Fractint, a count that reaches the limit is inside. Formulas that count up to maxit rely on it.
    if (look.curve == Curve::bands && look.bands.shift >= 0 && limit > 1) shading.inside_from = limit;
}

void set_effects(Shading& shading, const Look& look) {
    const auto f = [](double a) { return static_cast<float>(a); };
    const double angle = std::fmod(look.relief.light_angle, 360) * std::numbers::pi / 180;
    const double height = look.relief.light_height * std::numbers::pi / 180;
    shading.inside = to_linear(look.palette.inside);
    shading.by_period = look.inside_by_period;
    shading.roots = look.curve == Curve::bands ? 0 : f(look.roots.strength);
    shading.stripes = f(look.stripes.strength);
    shading.trap = f(look.trap.strength);
    shading.filaments = f(look.filaments.strength);
    shading.filament_width = f(look.filaments.width);
    shading.ink = to_linear(look.filaments.ink);
    shading.relief = f(look.relief.depth);
    shading.gloss = f(look.relief.gloss);
    shading.light = {f(std::cos(angle) * std::cos(height)), f(std::sin(angle) * std::cos(height))};
    shading.light_height = f(std::sin(height));
}

}  // namespace

bool Shader::adopt(const Look& look, uint64_t limit) {
    if (!encoding_) encoding_ = backend_->upload<float>(encoding_table());
    const bool new_gradient = look.palette.stops != stops_;
    if (new_gradient) {
        gradient_ = backend_->upload<LinearRgb>(sample_gradient_linear(look.palette, gradient_entries));
        stops_ = look.palette.stops;
    }
    Shading shading;
    shading.gradient = gradient_.get();
    shading.encoding = {encoding_.get()};
    set_curve(shading, look, limit);
    set_bands(shading, look, limit);
    set_effects(shading, look);
    const bool changed = new_gradient || shading != shading_ || channels_for(look) != channels_;
    shading_ = shading;
    channels_ = channels_for(look);
    return changed;
}

bool is_creased(const Formula& formula) {
    return !is_interpreted(formula) && std::ranges::any_of(formula.steps, [](const Step& step) {
        return step.before.abs_x || step.before.abs_y || step.after.abs_x || step.after.abs_y;
    });
}

FieldView view_of(const Field& field) {
    const Patch& patch = field.patch;
    return {field.complete ? field.channels()
                           : Channels{.count = field.channels().count, .gradient = field.channels().gradient},
            patch.size(),
            patch.first_row,
            static_cast<float>(patch.picture.height),
            static_cast<float>(std::log(degree(patch.formula))),
            is_creased(patch.formula)};
}

void Shader::shade(const Field& field, Pixel* pixels) const {
    backend_->apply(ShadeKernel{view_of(field), shading_, pixels}, field.patch.size());
}

bool look_alike(Look a, const Look& b) {
    a.name = b.name;
    a.range.automatic = b.range.automatic;
    return a == b;
}

}  // namespace hadal
