#include "render/plan/channel_store.hpp"

#include <algorithm>

#include "render/scene/layers.hpp"

namespace hadal {

ChannelSet channels_for(const Look& look, const Formula& formula) {
    const bool trap = reads(look, Colouring::trap);
    const std::vector<TypedColouring> typed = typed_colourings(look);
    const bool has_period =
        reads(look, Colouring::period) ||
        std::ranges::any_of(typed, [](const TypedColouring& each) { return each.reads(ColouringInput::period); });
    const bool is_julia = is_dynamical_plane(formula);
    const bool interior = reads_interior(look, is_julia) && has_true_gradient(formula);
    return {.stripe_count = reads(look, Colouring::stripes) ? look.stripe_count : 0,
            .trap = trap,
            .trap_shape = trap ? look.trap_shape : TrapShape::cross,
            .period = has_period,
            .root = reads(look, Colouring::roots) && may_converge(formula),
            .gradient = interior || (reads_slopes(look) && has_true_gradient(formula)),
            .interior = interior,
            .approach = interior && is_julia,
            .typed_count = static_cast<int>(typed.size())};
}

size_t bytes_per_sample(const ChannelSet& set) {
    size_t bytes = 0;
    for_each_channel(set, [&]<class T>(T* Channels::*, size_t values) { bytes += values * sizeof(T); });
    return bytes;
}

ChannelStore::ChannelStore(Backend& backend, const ChannelSet& set, size_t samples) : set_(set) {
    channels_.typed_count = set.typed_count;
    for_each_channel(set, [&]<class T>(T* Channels::* channel, size_t values) {
        memory_.push_back(backend.allocate_bytes(samples * values * sizeof(T), Side::backend));
        channels_.*channel = static_cast<T*>(static_cast<void*>(memory_.back().get()));
    });
}

void ChannelStore::copy(Backend& backend, size_t first, const Channels& from, size_t samples) {
    for_each_channel(set_, [&](auto channel, size_t values) {
        backend.copy(channels_.*channel + first * values, from.*channel, samples * values);
    });
}

}  // namespace hadal
