#include "render/plan/channel_store.hpp"

#include "render/scene/layers.hpp"

namespace hadal {

ChannelSet channels_for(const Look& look, const Formula& formula) {
    const bool trap = reads(look, Colouring::trap);
    const bool is_julia = is_dynamical_plane(formula);
    const bool interior = reads_interior(look, is_julia) && has_true_gradient(formula);
    return {.stripe_count = reads(look, Colouring::stripes) ? look.stripe_count : 0,
            .trap = trap,
            .trap_shape = trap ? look.trap_shape : TrapShape::cross,
            .period = interior || reads(look, Colouring::period),
            .root = reads(look, Colouring::roots) && may_converge(formula),
            .gradient = interior || (reads_slopes(look) && has_true_gradient(formula)),
            .interior = interior,
            .approach = interior && is_julia};
}

size_t bytes_per_sample(const ChannelSet& set) {
    size_t bytes = 0;
    for_each_channel(set, [&]<class T>(T* Channels::*) { bytes += sizeof(T); });
    return bytes;
}

ChannelStore::ChannelStore(Backend& backend, const ChannelSet& set, size_t samples) : set_(set) {
    for_each_channel(set, [&]<class T>(T* Channels::* channel) {
        memory_.push_back(backend.allocate_bytes(samples * sizeof(T), Side::backend));
        channels_.*channel = static_cast<T*>(static_cast<void*>(memory_.back().get()));
    });
}

void ChannelStore::copy(Backend& backend, size_t first, const Channels& from, size_t samples) {
    for_each_channel(set_, [&](auto channel) { backend.copy(channels_.*channel + first, from.*channel, samples); });
}

}  // namespace hadal
