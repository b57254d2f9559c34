#include "render/paint/shader.hpp"

#include <algorithm>
#include <numbers>

#include "render/backend/built_in_kernels.hpp"
#include "render/color/gradient.hpp"
#include "render/color/srgb.hpp"
#include "render/scene/layers.hpp"

namespace hadal {
namespace {

std::vector<GradientEntry> gradient_table(const Palette& palette) {
    const std::vector<LinearRgb> colors = sample_gradient_linear(palette, gradient_entries);
    const std::vector<float> opacities = sample_opacity(palette, gradient_entries);
    std::vector<GradientEntry> table(gradient_entries);
    for (size_t i = 0; i < table.size(); ++i) table[i] = {colors[i].red, colors[i].green, colors[i].blue, opacities[i]};
    return table;
}

void set_curve(CountScale& scale, const Gradient& gradient, const CountRange& range, uint64_t limit) {
    const bool by_limit =
        gradient.palette.follows_limit && gradient.curve != Curve::bands && gradient.curve != Curve::cycle;
    scale.curve = by_limit ? Curve::root : gradient.curve;
    const bool by_octaves = scale.curve != Curve::linear && scale.curve != Curve::root;
    const double start = by_limit ? 0 : range.start;
    const double span =
        by_limit ? static_cast<double>(limit) : range.span * (by_octaves ? 1 : std::exp2(range.octaves) - 1);
    scale.start = static_cast<int64_t>(std::floor(start));
    scale.start_fraction = static_cast<float>(start - std::floor(start));
    scale.inverse_span = span > 0 ? static_cast<float>(1 / span) : 1;
    scale.inverse_octaves = static_cast<float>(1 / range.octaves);
    std::ranges::copy(range.marks, &scale.marks[1]);
    scale.marks[histogram_parts] = 1;
    scale.density = static_cast<float>(gradient.density);
    scale.offset = static_cast<float>(gradient.offset - std::floor(gradient.offset));
    scale.cycle_step = static_cast<uint64_t>(std::llround(0x1p62L / gradient.cycle_iterations));
}

// A band is one entry of a palette that has all 256. One of few stops has no such detail, and takes longer strides.
void set_bands(CountScale& scale, const Gradient& gradient, const Bands& bands) {
    constexpr int cycle = band_entries - 1;
    const double bands_a_turn =
        std::clamp<double>(static_cast<double>(gradient.palette.stops.size()), 32, band_entries);
    scale.bands = BandScale(bands);
    scale.band_stride =
        static_cast<int>(std::clamp(std::round(gradient.density * band_entries / bands_a_turn), 1.0, cycle / 2.0));
    scale.band_turn = static_cast<int>(std::round(scale.offset * cycle));
}

// For a Layer or a Mask. `typed` are the Look's colourings.
template <class Part>
ValueSource value_source(const Part& part, const std::vector<TypedColouring>& typed) {
    if (part.colouring != Colouring::typed || !part.typed) return {part.colouring};
    const auto found = std::ranges::find(typed, *part.typed);
    return {part.colouring, part.typed->traits().kind, part.typed->traits().colours_inside,
            static_cast<int8_t>(found != typed.end() ? found - typed.begin() : -1)};
}

// A Field may be older than the Look. Until a new one is there, a colouring that has been edited shows as it was.
void match_channels(LayerShading& layer, const std::vector<TypedColouring>& wanted,
                    const std::vector<TypedColouring>& held) {
    for (int8_t* channel : {&layer.channel, &layer.mask.channel}) {
        if (*channel < 0) continue;
        if (const auto found = std::ranges::find(held, wanted[*channel]); found != held.end()) {
            *channel = static_cast<int8_t>(found - held.begin());
        } else if (held.size() != wanted.size()) {
            *channel = -1;
        }
    }
}

// All but its gradient's table.
LayerShading layer_shading(const Look& look, const Layer& layer, uint64_t limit) {
    const std::vector<TypedColouring> typed = typed_colourings(look);
    const auto f = [](double a) { return static_cast<float>(a); };
    LayerShading shading;
    static_cast<ValueSource&>(shading) = value_source(layer, typed);
    shading.blend = layer.blend;
    shading.has_own_gradient = layer.gradient.has_value();
    shading.julia_only = layer.julia_only;
    shading.opacity = f(layer.opacity);
    if (layer.mask) {
        constexpr double sharp = 1e-6;
        const double fade = layer.mask->to - layer.mask->from;
        shading.masked = true;
        shading.mask = value_source(*layer.mask, typed);
        shading.mask_from = f(layer.mask->from);
        shading.mask_gain = f(1 / (std::abs(fade) < sharp ? sharp : fade));
    }
    set_curve(shading.scale, gradient_of(look, layer), look.range, limit);
    set_bands(shading.scale, gradient_of(look, layer), look.bands);
    shading.streaks = f(layer.streaks);
    shading.contrast = f(layer.contrast);
    shading.width = f(layer.width);
    shading.ink = to_linear(layer.ink);
    const double angle = std::fmod(layer.light_angle, 360) * std::numbers::pi / 180;
    const double height = layer.light_height * std::numbers::pi / 180;
    shading.depth = f(layer.depth);
    shading.gloss = f(layer.gloss);
    shading.light = {f(std::cos(angle) * std::cos(height)), f(std::sin(angle) * std::cos(height))};
    shading.light_height = f(std::sin(height));
    return shading;
}

// All but what lies in the back end's memory.
Shading look_shading(const Look& look, uint64_t limit) {
    Shading shading;
    // As in Fractint, a count that reaches the limit is inside. Formulas that count up to maxit rely on it.
    if (look.curve == Curve::bands && look.bands.shift >= 0 && limit > 1) shading.inside_from = limit;
    shading.inside = to_linear(look.palette.inside);
    shading.reads_slopes = reads_slopes(look);
    shading.reads_roots = reads(look, Colouring::roots);
    return shading;
}

// True if one of its steps takes an absolute value.
bool is_creased(const Formula& formula) {
    if (is_interpreted(formula)) return formula.typed->steps_read(Op::fold);
    return std::ranges::any_of(formula.steps, [](const Step& step) {
        return step.before.abs_x || step.before.abs_y || step.after.abs_x || step.after.abs_y;
    });
}

}  // namespace

std::vector<float> encoding_table() {
    std::vector<float> table(encoding_entries + 2, 255);
    for (int i = 0; i < encoding_entries; ++i) {
        table[i] = static_cast<float>(
            255 * linear_to_srgb(static_cast<double>(i * i) / (encoding_entries * encoding_entries)));
    }
    return table;
}

bool Shader::adopt_gradients(const Look& look) {
    const auto shows = [&](const Layer& layer, const Table& table) {
        return layer.visible && gradient_of(look, layer).palette.stops == table.stops;
    };
    bool added = false;
    for (const Layer& layer : look.layers) {
        if (!layer.visible || std::ranges::any_of(tables_, std::bind_front(shows, std::cref(layer)))) continue;
        const Palette& palette = gradient_of(look, layer).palette;
        tables_.push_back({palette.stops, backend_->upload<GradientEntry>(gradient_table(palette))});
        added = true;
    }
    std::erase_if(tables_, [&](const Table& table) {
        return std::ranges::none_of(look.layers, [&](const Layer& layer) { return shows(layer, table); });
    });
    return added;
}

bool Shader::adopt(const Look& look, uint64_t limit) {
    if (!encoding_) encoding_ = backend_->upload<float>(encoding_table());
    if (!uploaded_layers_) uploaded_layers_ = backend_->allocate<LayerShading>(max_layers, Side::backend);
    const bool new_gradient = adopt_gradients(look);
    std::vector<LayerShading> layers;
    for (const Layer& layer : look.layers) {
        if (!layer.visible || std::ssize(layers) == max_layers) continue;
        layers.push_back(layer_shading(look, layer, limit));
        layers.back().gradient =
            std::ranges::find(tables_, gradient_of(look, layer).palette.stops, &Table::stops)->entries.get();
    }
    const bool new_layers = layers != layers_;
    if (new_layers && !layers.empty()) backend_->copy(uploaded_layers_.get(), layers.data(), layers.size());
    layers_ = std::move(layers);

    Shading shading = look_shading(look, limit);
    shading.layers = uploaded_layers_.get();
    shading.layer_count = static_cast<int>(layers_.size());
    shading.encoding = {encoding_.get()};
    const bool changed = new_gradient || new_layers || shading != shading_ || typed_colourings(look) != colourings_;
    shading_ = shading;
    colourings_ = typed_colourings(look);
    return changed;
}

FieldView view_of(const Formula& formula, const Channels& channels, Size size, int first_row, int picture_height) {
    return {channels,
            size,
            first_row,
            static_cast<float>(picture_height),
            static_cast<float>(std::log(degree(formula))),
            is_creased(formula),
            is_dynamical_plane(formula)};
}

FieldView view_of(const Field& field) {
    const Patch& patch = field.patch;
    const Channels& all = field.channels();
    return view_of(patch.formula, field.complete ? all : Channels{.count = all.count, .gradient = all.gradient},
                   patch.size(), patch.first_row, patch.picture.height);
}

void Shader::shade(const Field& field, Pixel* pixels) const {
    Shading shading = shading_;
    Array<LayerShading> matched;
    if (!colourings_.empty() && colourings_ != field.patch.colourings) {
        std::vector<LayerShading> layers = layers_;
        for (LayerShading& layer : layers) match_channels(layer, colourings_, field.patch.colourings);
        matched = backend_->upload<LayerShading>(layers);
        shading.layers = matched.get();
    }
    backend_->apply(ShadeKernel{view_of(field), shading, pixels}, field.patch.size());
}

std::optional<double> gradient_position(Backend& backend, const Field& field, int column, int row, const Look& look,
                                        const Layer& layer) {
    // The sample's row and its neighbours, on the host.
    FieldView view = view_of(field);
    const int top = std::max(row - 1, 0);
    const size_t first = view.index(0, top);
    view.size.height = std::min(row + 2, view.size.height) - top;
    std::vector<Array<std::byte>> copies;
    for_each_channel(field.patch.channels, [&]<class T>(T* Channels::* member, size_t values) {
        T*& channel = view.channels.*member;
        if (channel == nullptr) return;
        copies.push_back(backend.allocate_bytes(view.size.area() * values * sizeof(T), Side::host));
        T* copy = static_cast<T*>(static_cast<void*>(copies.back().get()));
        backend.copy(copy, channel + first * values, view.size.area() * values);
        channel = copy;
    });

    const size_t index = view.index(column, row - top);
    const Sample sample = view.channels.samples().load(index);
    const Shading whole = look_shading(look, field.patch.limit);
    const Slope slope = whole.needs_slope(view, sample) ? slope_in(view, column, row - top, sample) : Slope{};
    const LayerInput in = whole.input(view, index, sample, slope);
    LayerShading shading = layer_shading(look, layer, field.patch.limit);
    match_channels(shading, typed_colourings(look), field.patch.colourings);
    if (!LayerShading::has_value(shading, in) || shading.unmasked(in) == 0) return std::nullopt;
    const double position = shading.position(in);
    return position - std::floor(position);
}

bool look_alike(Look a, const Look& b) {
    a.name = b.name;
    a.range.automatic = b.range.automatic;
    return a == b;
}

}  // namespace hadal
