#include "render/scene/layers.hpp"

#include <algorithm>

namespace hadal {
namespace {

double Layer::* strength_member(Colouring colouring) {
    if (colouring == Colouring::relief) return &Layer::depth;
    return colouring == Colouring::stripes ? &Layer::contrast : &Layer::opacity;
}

void set_layer_strength(Layer& layer, double strength) {
    layer.*strength_member(layer.colouring) = strength;
    layer.visible = strength != 0;
}

Layer off_layer(Colouring colouring) {
    Layer layer = new_layer(colouring);
    set_layer_strength(layer, 0);
    return layer;
}

// What is left of a layer in the basic stack.
Layer reduced(const Layer& layer) {
    Layer basic = new_layer(layer.colouring);
    if (layer.colouring == Colouring::count) return basic;
    set_layer_strength(basic,
                       layer.colouring == Colouring::period ? period_tint : layer.*strength_member(layer.colouring));
    if (layer.colouring == Colouring::filaments) {
        basic.width = layer.width;
        basic.ink = layer.ink;
    } else if (layer.colouring == Colouring::relief) {
        basic.light_angle = layer.light_angle;
        basic.light_height = layer.light_height;
        basic.gloss = layer.gloss;
    } else if (layer.colouring == Colouring::settling) {
        basic.julia_only = layer.julia_only;
    }
    return basic;
}

}  // namespace

bool reads(const Look& look, Colouring colouring) {
    if (colouring == Colouring::roots && look.curve == Curve::bands) return false;
    return std::ranges::any_of(look.layers, [&](const Layer& layer) {
        const bool streaked =
            colouring == Colouring::stripes && layer.colouring == Colouring::count && layer.streaks > 0;
        const bool masked = layer.mask && layer.mask->colouring == colouring;
        return layer.visible && (layer.colouring == colouring || streaked || masked);
    });
}

bool reads_slopes(const Look& look) { return reads(look, Colouring::relief) || reads(look, Colouring::filaments); }

bool reads_interior(const Look& look, bool is_julia) {
    const auto is_of_interior = [](Colouring colouring) {
        return colouring == Colouring::settling || colouring == Colouring::multiplier || colouring == Colouring::edge;
    };
    return std::ranges::any_of(look.layers, [&](const Layer& layer) {
        return layer.visible && (is_julia || !layer.julia_only) &&
               (is_of_interior(layer.colouring) || (layer.mask && is_of_interior(layer.mask->colouring)));
    });
}

std::vector<TypedColouring> typed_colourings(const Look& look) {
    std::vector<TypedColouring> all;
    const auto add = [&](const auto& part) {
        if (part.colouring == Colouring::typed && part.typed && std::ranges::count(all, *part.typed) == 0)
            all.push_back(*part.typed);
    };
    for (const Layer& layer : look.layers) {
        if (layer.visible) add(layer);
        if (layer.visible && layer.mask) add(*layer.mask);
    }
    return all;
}

Layer new_layer(TypedColouring typed) { return {.colouring = Colouring::typed, .typed = std::move(typed)}; }

Layer new_layer(Colouring colouring) {
    const bool is_light = colouring == Colouring::stripes || colouring == Colouring::relief;
    return {.colouring = colouring, .blend = is_light ? Blend::multiply : Blend::normal};
}

const Gradient& gradient_of(const Look& look, const Layer& layer) {
    if (layer.gradient) return *layer.gradient;
    return look;
}

Layer basic_layer(const Look& look, Colouring colouring) {
    const auto found = std::ranges::find(look.layers, colouring, &Layer::colouring);
    return found != look.layers.end() ? *found : off_layer(colouring);
}

void edit_basic_layer(Look& look, Colouring colouring, const std::function<void(Layer&)>& change) {
    std::vector<Layer>& layers = look.layers;
    auto found = std::ranges::find(layers, colouring, &Layer::colouring);
    if (found == layers.end()) {
        const auto lies_beneath = [&](const Layer& layer) { return layer.colouring < colouring; };
        found = layers.insert(std::find_if(layers.rbegin(), layers.rend(), lies_beneath).base(), off_layer(colouring));
    }
    change(*found);
    if (*found == off_layer(colouring) && layers.size() > 1) layers.erase(found);
}

double strength_of(const Look& look, Colouring colouring) {
    const Layer layer = basic_layer(look, colouring);
    return layer.visible ? layer.*strength_member(colouring) : 0;
}

void set_strength(Look& look, Colouring colouring, double strength) {
    if (colouring == Colouring::stripes) {
        const auto count = std::ranges::find(look.layers, Colouring::count, &Layer::colouring);
        if (count != look.layers.end() && count->streaks == strength_of(look, colouring)) count->streaks = strength;
    }
    edit_basic_layer(look, colouring, [&](Layer& layer) { set_layer_strength(layer, strength); });
}

bool is_basic(const Look& look) {
    std::vector<Layer> basic{{.streaks = strength_of(look, Colouring::stripes)}};
    for (const Layer& layer : look.layers) {
        if (layer.colouring > basic.back().colouring && layer.colouring <= Colouring::settling &&
            layer != off_layer(layer.colouring))
            basic.push_back(reduced(layer));
    }
    return basic == look.layers;
}

Look::Look() : layers{{.colouring = Colouring::count}, {.colouring = Colouring::roots}} {}

}  // namespace hadal
