// A layer has two colourings: the one that it shows, and its mask's.
#pragma once

#include "render/formula/graph.hpp"
#include "render/scene/look.hpp"

namespace hadal {

enum class LayerPart : uint8_t { shown, mask };

// Null unless that part is a typed colouring. `AnyLayer` is Layer, const or not.
template <class AnyLayer>
auto* typed_in(AnyLayer& layer, LayerPart part) {
    const auto of = [](auto& owner) {
        return owner.colouring == Colouring::typed && owner.typed ? &*owner.typed : nullptr;
    };
    if (part == LayerPart::shown) return of(layer);
    return layer.mask ? of(*layer.mask) : nullptr;
}

}  // namespace hadal
