// Shades many escaped samples at once, for the usual Look: a count with relief and filaments over it. The layers' own
// code runs, with all that it branches on made constant, so that the compiler can vectorise it.
#pragma once

#include "render/color/shading.hpp"

namespace hadal::HADAL_ISA {

template <class Kernel>
concept ShadingKernel = requires(const Kernel kernel, LinearRgb color) {
    kernel.takes(size_t{});
    kernel.put(0, 0, color);
};

// NOLINTBEGIN(*-avoid-c-arrays): see loops.cpp
constexpr int shaded_together = 64;

// What the layers read of those samples, and their colours.
struct ShadingColumns {
    using Column = float[shaded_together];

    alignas(64) Column past_start{}, gradient_x{}, gradient_y{}, steepest{}, relief_share{};
    alignas(64) Column red{}, green{}, blue{}, opacity{};
};

class BasicStack {
public:
    // False if the layers that colour escaped samples are any others.
    HADAL_HD bool adopt(const Shading& shading, const FieldView& field) {
        const LayerShading* found[3]{};
        int next = 0;
        for (const LayerShading* layer = shading.layers; layer != shading.layers + shading.layer_count; ++layer) {
            LayerInput escaped;
            escaped.outside = true;
            const bool may_be_root = layer->colouring == Colouring::roots && field.channels.root != nullptr;
            if (layer->colouring == Colouring::typed || may_be_root) return false;
            if (!LayerShading::has_value(*layer, escaped)) continue;
            while (next < 3 && layer->colouring != colourings[next]) ++next;
            if (next == 3 || layer->blend != blends[next] || layer->masked || layer->julia_only ||
                layer->has_own_gradient || layer->scale.curve != Curve::logarithmic)
                return false;
            found[next++] = layer;
        }
        if (found[0] == nullptr || field.channels.orbit_stats != nullptr) return false;
        for (int i = 0; i < 3; ++i) {
            layers_[i] = found[i] != nullptr ? *found[i] : *found[0];
            if (found[i] == nullptr) layers_[i].opacity = 0;
        }
        backdrop_ = Composite(shading.inside, false);
        picture_height_ = field.picture_height;
        ln_degree_ = field.ln_degree;
        return true;
    }

    // The layers share their range.
    [[nodiscard]] HADAL_HD float past_start(Sample sample) const { return layers_[0].scale.past_start(sample); }

    [[gnu::noinline]] void shade(ShadingColumns& all) const {
        const LayerShading count = constant<0>();
        const LayerShading relief = constant<1>();
        const LayerShading filaments = constant<2>();
        const BasicStack own = *this;
        for (int i = 0; i < shaded_together; ++i) all.red[i] = count.position(own.input(all, i));
        for (int i = 0; i < shaded_together; ++i) {
            const Paint paint = count.gradient_at(all.red[i]);
            all.red[i] = paint.color.red;
            all.green[i] = paint.color.green;
            all.blue[i] = paint.color.blue;
            all.opacity[i] = paint.opacity;
        }
        for (int i = 0; i < shaded_together; ++i) {
            const LayerInput in = own.input(all, i);
            Composite composite = own.backdrop_;
            composite.lay({{all.red[i], all.green[i], all.blue[i]}, all.opacity[i] * count.opacity}, blends[0]);
            composite.lay(relief.paint(in), blends[1]);
            composite.lay(filaments.paint(in), blends[2]);
            const LinearRgb color = composite.color();
            all.red[i] = color.red;
            all.green[i] = color.green;
            all.blue[i] = color.blue;
        }
    }

private:
    static constexpr Colouring colourings[]{Colouring::count, Colouring::relief, Colouring::filaments};
    static constexpr Blend blends[]{Blend::normal, Blend::multiply, Blend::normal};

    template <int Which>
    [[nodiscard]] HADAL_HD LayerShading constant() const {
        LayerShading layer = layers_[Which];
        layer.colouring = colourings[Which];
        layer.blend = blends[Which];
        layer.masked = layer.julia_only = layer.has_own_gradient = false;
        layer.scale.curve = Curve::logarithmic;
        layer.scale.start = 0;
        layer.scale.start_fraction = 0;
        return layer;
    }

    [[nodiscard]] HADAL_HD LayerInput input(const ShadingColumns& all, int i) const {
        LayerInput in;
        in.sample = {SampleStatus::escaped, 0, all.past_start[i]};
        in.outside = true;
        in.slope = {{all.gradient_x[i], all.gradient_y[i]}, all.steepest[i]};
        in.relief_share = all.relief_share[i];
        in.picture_height = picture_height_;
        in.ln_degree = ln_degree_;
        return in;
    }

    LayerShading layers_[3];
    Composite backdrop_{{}, false};
    float picture_height_ = 1;
    float ln_degree_ = 1;
};

template <ShadingKernel Kernel>
HADAL_HD void shade_together(const Kernel& kernel, const BasicStack& stack, int width, int first_row, int end_row) {
    const FieldView& field = kernel.field;
    ShadingColumns all;
    int columns[shaded_together];
    int rows[shaded_together];
    int count = 0;
    const auto flush = [&] {
        stack.shade(all);
        for (int i = 0; i < count; ++i) kernel.put(columns[i], rows[i], {all.red[i], all.green[i], all.blue[i]});
        count = 0;
    };
    for (int row = first_row; row < end_row; ++row) {
        for (int column = 0; column < width; ++column) {
            if (!kernel.takes(field.index(column, row))) continue;
            const Sample sample = field.channels.samples().load(field.index(column, row));
            if (!has_count(sample.status) || sample.count >= kernel.shading.inside_from) {
                kernel(column, row);
                continue;
            }
            const Slope slope = kernel.shading.reads_slopes ? slope_in(field, column, row, sample) : Slope{};
            all.past_start[count] = stack.past_start(sample);
            all.gradient_x[count] = slope.gradient.x;
            all.gradient_y[count] = slope.gradient.y;
            all.steepest[count] = slope.steepest;
            all.relief_share[count] = relief_share(field, sample);
            columns[count] = column;
            rows[count] = row;
            if (++count == shaded_together) flush();
        }
    }
    if (count != 0) flush();
}
// NOLINTEND(*-avoid-c-arrays)

}  // namespace hadal::HADAL_ISA
